"""From rows of one turn each to conversations."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from emotrace.conversation import Conversation, Turn
from emotrace.readers.annotations import annotated
from emotrace.readers.columns import Columns
from emotrace.readers.turns import checked_turn, name


class Row(NamedTuple):
    """A turn's unchecked cells, by role."""

    place: str
    cells: dict[str, Any]
    others: dict[str, str] | None = None

    def turn(self) -> Turn:
        cells = self.cells
        turn = checked_turn(self.place, cells.get("speaker"), cells["text"], cells.get("time"))
        return turn._replace(columns=self.others) if self.others else turn


def conversation(id: str, rows: Iterable[Row], columns: Columns) -> Conversation:
    turns = [
        annotated(row.place, row.turn(), number, row.cells, columns)
        for number, row in enumerate(rows)
    ]
    return Conversation(id, turns)


def grouped(
    rows: Callable[[], Iterable[Row]], default_id: str, columns: Columns
) -> Iterator[Conversation]:
    """Group rows by their conversation cell, in order of first appearance.

    A first pass finds out whether conversations are interleaved. If they are not, the second
    holds one at a time.
    """
    identified = _identified(rows(), default_id)
    interleaved = _has_repeats(id for id, _ in groupby(identified, itemgetter(0)))
    identified = _identified(rows(), default_id)
    if interleaved:
        rank: dict[str, int] = {}
        identified = sorted(identified, key=lambda pair: rank.setdefault(pair[0], len(rank)))
    for id, run in groupby(identified, itemgetter(0)):
        yield conversation(id, (row for _, row in run), columns)


def _identified(rows: Iterable[Row], id: str) -> Iterable[tuple[str, Row]]:
    for row in rows:
        # A blank cell continues the conversation above, as merged cells in a spreadsheet do.
        id = name(row.place, "conversation", row.cells.get("conversation")) or id
        yield id, row


def _has_repeats(ids: Iterable[str]) -> bool:
    import numpy as np

    # Eight bytes an id keeps memory flat. A collision only costs the slower way.
    hashes = np.sort(np.fromiter(map(hash, ids), np.int64))
    return bool((hashes[1:] == hashes[:-1]).any())
