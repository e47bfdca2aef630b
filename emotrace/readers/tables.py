"""What files, sheets and frames share: a header, perhaps under a title, and rows below it."""

import datetime
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any, NamedTuple

from emotrace.conversation import OTHER_COLUMNS, PREDICTED, Conversation
from emotrace.errors import EmotraceError
from emotrace.formulas import unguarded
from emotrace.readers import rows
from emotrace.readers.columns import Columns
from emotrace.readers.formats import meld
from emotrace.readers.layout import Row
from emotrace.readers.reading import Reading
from emotrace.readers.stamps import DATE, STAMP
from emotrace.readers.tally import Tally

HEADER_WITHIN_ROWS = 50

_OUR_OUTPUT = ["conversation", "turn", "speaker", "time", "text", "emotion"]
_OUR_RESULTS = re.compile(r"score(_.+)?|(flip|trigger|span)_.+|previous_turn")
_DATUM = rf"{STAMP}|{DATE}|\d+"

PlacedCells = tuple[str, list[str]]


class Header(NamedTuple):
    row: int
    names: list[str]
    evidence: float

    @property
    def width(self) -> int:
        return _width(self.names)


def find_header(top: Sequence[list[str]], columns: Columns) -> Header | None:
    """The first row that names a text column and is neither a title nor a row of data."""
    best = None
    for number, names in enumerate(top):
        if not any(map(columns.may_name_text, names)):
            continue
        found = columns.find(tuple(names))
        if not found.of("text"):
            continue
        header = Header(number, names, found.evidence)
        if _is_data(header, found.of("text")[0], top):
            continue
        if best is None or _is_title(best, header, top):
            best = header
    return best


def _is_data(header: Header, text: str, top: Sequence[list[str]]) -> bool:
    """Whether a row only happens to hold a word such as "message", as "10:02,user,message" does."""
    at = header.names.index(text)
    peers = [row for row in top if row != header.names and _width(row) >= header.width]
    if 2 * sum(row[at : at + 1] == [text] for row in peers) > max(len(peers), 2):
        return True
    above = top[header.row - 1] if header.row else []
    is_in_table = 1 < header.width <= _width(above)
    return is_in_table and (
        header.evidence < 2 or any(re.fullmatch(_DATUM, n) for n in header.names)
    )


def _is_title(above: Header, header: Header, top: Sequence[list[str]]) -> bool:
    """Whether the upper of two rows that name a text column is only a title."""
    if above.width == 1 < header.width:
        return header.evidence >= above.evidence
    stands_apart = is_blank(top[header.row - 1]) or header.row == above.row + 1
    recurs = any(
        row != header.names and any(map(_are_same, row, header.names))
        for row in top[header.row + 1 :]
    )
    is_better = header.evidence > above.evidence
    return is_better and (header.width > above.width or (stands_apart and not recurs))


def _are_same(cell: str, other: str) -> bool:
    return bool(cell) and cell == other


def read(
    table: Callable[[], Iterator[PlacedCells]], default_id: str, reading: Reading
) -> Iterator[Conversation]:
    """Read a table whose first row is its header. Each call of `table` starts from there."""
    place, header = next(table())
    names = _distinct(place, header, reading.columns)
    is_ours = header[: len(_OUR_OUTPUT)] == _OUR_OUTPUT
    restore = unguarded if is_ours else meld.repaired if meld.is_header(header) else None
    unnamed = [at for at, name in enumerate(names) if not name]
    # The input's own columns follow `predicted`, and may have names like those of our results.
    ours = takewhile(lambda name: name != PREDICTED, names) if is_ours else ()
    results = set(filter(_OUR_RESULTS.fullmatch, ours))
    kept = [name for name in names if name and name not in results]
    carried = [name for name in kept[len(_OUR_OUTPUT) :] if is_ours]

    def placed(tally: Tally) -> Iterator[Row]:
        for place, cells in islice(table(), 1, None):
            if cells == header:  # as in files that were joined end to end
                tally.leave_out("repeated headers")
            elif joined := "".join(cells).strip():
                if unnamed:
                    # pandas and R number their rows in a first column with no heading.
                    filled = [at for at in unnamed if not is_blank(cells[at : at + 1])]
                    stray = sum(at > 0 or not cells[0].strip().isdigit() for at in filled)
                    tally.leave_out("cells under no heading", stray)
                if restore and (is_ours or not joined.isascii()):
                    cells = list(map(restore, cells))
                row = dict(zip(names, cells, strict=False))
                yield Row(place, row, _carried(row, carried) if is_ours else None)

    return rows.conversations(place, kept, placed, default_id, reading)


def _carried(row: dict[str, str], names: list[str]) -> dict[str, str]:
    """The columns that our own table holds beside its results."""
    cells = rows.plain_cells(row, names)
    with suppress(ValueError, RecursionError):
        if isinstance(late := json.loads(cells.get(OTHER_COLUMNS) or "{}"), dict):
            cells.pop(OTHER_COLUMNS, None)
            cells |= rows.plain_cells(late, late)
    return cells


def _distinct(place: str, header: list[str], columns: Columns) -> list[str]:
    """The columns' names, with a second "note" as "note (2)"."""
    stripped = [name.strip() for name in header]
    for text in columns.find(tuple(stripped)).of("text")[:1]:
        if stripped.count(text) > 1:
            raise EmotraceError(f"{place}: two columns are called {text!r}. Rename one")
    seen: Counter[str] = Counter()
    names = []
    for name in stripped:
        seen[name] += 1
        names.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    return names


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def _width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def as_typed(cell: Any) -> Any:
    """Undo a spreadsheet's or a frame's typing: 7.0 was typed as 7, and a date as text."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return cell
