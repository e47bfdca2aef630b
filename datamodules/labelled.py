"""A user's own labelled conversations, in any form that `emotrace.read` takes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from datamodules.corpus import Corpus
from emotrace.conversation import Conversation
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError
from emotrace.learning.labelled import checked_only
from emotrace.readers import read

_CHUNK = 48  # turns in a record, which bounds the memory of a step
_BEFORE_A_FLIP = 12


class LabelledTable(Corpus):
    """Turns with emotions from any label set, and optionally with triggers and spans.

    Args:
        columns: Your own names for the roles, such as {text: message, emotion: mood}.
    """

    name = "table"

    def __init__(self, columns: dict[str, str] | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.columns = columns
        self._allowed = self.labels if kwargs.get("labels") else None

    def read(self, path: Path) -> list[Record]:
        records: list[Record] = []
        for conversation in checked_only(list(read(path, columns=self.columns, strict=True))):
            for number, turn in enumerate(conversation.turns):
                used = {turn.emotion, *(segment.emotion for segment in turn.segments or ())}
                if self._allowed and (unknown := used - {None, *self._allowed}):
                    place = f"{path}, conversation {conversation.id}, turn {number}"
                    raise EmotraceError(f"{place}: unknown label {unknown.pop()!r}")
            records += _records(conversation)
        return records


def _records(conversation: Conversation) -> Iterator[Record]:
    turns = [(number, turn) for number, turn in enumerate(conversation.turns) if turn.text.strip()]

    def record(key: str, start: int, end: int, causes: tuple[int, ...] | None = None) -> Record:
        chosen = [turn for _, turn in turns[start:end]]
        return Record(
            id=f"{conversation.id}:{key}",
            dialogue=conversation.id if is_dialogue else f"{conversation.id}:{start}",
            texts=[turn.text for turn in chosen],
            speakers=[turn.speaker for turn in chosen],
            emotions=[turn.emotion for turn in chosen],
            segments=[list(turn.segments or ()) for turn in chosen] if causes is None else [],
            triggers=[] if causes is None else [int(n in causes) for n, _ in turns[start:end]],
        )

    is_dialogue = any(turn.speaker for _, turn in turns)  # otherwise each text stands alone
    size = _CHUNK if is_dialogue else 1
    for start in range(0, len(turns), size):
        yield record(str(turns[start][0]), start, start + size)
    for place, (number, turn) in enumerate(turns):
        if turn.triggers is not None:
            start = max(0, place - _BEFORE_A_FLIP)
            while start and turns[start][0] > min(turn.triggers, default=number):
                start -= 1  # a trigger further back must still count as a miss
            yield record(f"flip-{number}", start, place + 1, turn.triggers)
