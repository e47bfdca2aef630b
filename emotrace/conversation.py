"""What goes into an analysis."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

MAX_TURN_CHARACTERS = 1_000_000
# In a table that we wrote for correcting: the model's own label, and a mark that a person read it.
PREDICTED, CHECKED = "predicted", "checked"
# The last column of our tables: a JSON object of those that came too late for the header.
OTHER_COLUMNS = "other_columns"


class Segment(NamedTuple):
    """A labelled stretch of a text, in code points, with `end` excluded."""

    start: int
    end: int
    emotion: str


class Turn(NamedTuple):
    """One thing said. Prose has no speaker.

    `time` is the source's timestamp as it was written. `emotion`, `triggers` and `segments` are
    labels that came with the source, and are None where it gave none. `triggers` numbers, from 0
    within the conversation, the turns that made this turn's speaker flip. `columns` holds the
    source's other columns, such as an agent or a rating, by their names.
    """

    speaker: str | None
    text: str
    time: str | None = None
    emotion: str | None = None
    triggers: tuple[int, ...] | None = None
    segments: tuple[Segment, ...] | None = None
    columns: Mapping[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Conversation:
    id: str
    turns: list[Turn]
