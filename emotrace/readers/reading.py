"""What the readers of one input share."""

import logging
from dataclasses import dataclass, field
from typing import Any

from emotrace.errors import EmotraceError
from emotrace.readers.columns import Columns
from emotrace.readers.tally import Tally

_log = logging.getLogger(__name__)


@dataclass
class Reading:
    """The user's choices, and the account of what has been read."""

    columns: Columns = field(default_factory=Columns)
    tally: Tally = field(default_factory=Tally)
    strict: bool = False
    # By their names, so that all the conversations of a file use the same columns.
    layouts: dict[tuple[str, ...], Any] = field(default_factory=dict)
    _reported: set[str] = field(default_factory=set)

    def reject(self, role: str, error: EmotraceError) -> None:
        """Refuse a bad label if the user named its column, which otherwise may be unrelated."""
        if self.strict or role in self.columns.named:
            raise error
        if role not in self._reported:
            self._reported.add(role)
            _log.warning("%s. Such cells are not used as %s.", error, role)
