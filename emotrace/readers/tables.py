"""What CSV files and spreadsheets share: a header, perhaps under a title, and rows below it."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.formulas import unguarded
from emotrace.readers.columns import Columns
from emotrace.readers.formats import meld
from emotrace.readers.rows import Row, grouped

HEADER_WITHIN_ROWS = 50

_OUR_OUTPUT = ["conversation", "turn", "speaker", "time", "text", "emotion"]

_OUR_RESULTS = re.compile(r"turn|score(_.+)?|(flip|trigger|span)_.+|previous_turn")

PlacedCells = tuple[str, list[str]]


class Header(NamedTuple):
    roles: int
    row: int
    names: list[str]


def find_header(rows: Iterable[list[str]], columns: Columns) -> Header | None:
    """Of the rows that name a text column, the first that names the most roles."""
    headers = [
        Header(len(found), row, names)
        for row, names in enumerate(rows)
        if "text" in (found := columns.find(tuple(names)))
    ]
    return max(headers, key=lambda header: header.roles, default=None)


def read(
    table: Callable[[], Iterator[PlacedCells]], default_id: str, columns: Columns
) -> Iterator[Conversation]:
    """Read a table whose first row is its header. Each call of `table` starts from there."""
    place, names = next(table())
    columns.require(place, names, columns.named)
    positions = {role: found[0] for role, found in columns.find(tuple(names)).items()}
    if names.count(text := names[positions["text"]]) > 1:
        raise EmotraceError(f"{place}: two columns are called {text!r}. Rename one")
    if "conversation" not in positions and (shared := _shared_id(table)) is not None:
        positions["conversation"] = shared
    restore = _restorer(names)
    others = {
        name.strip(): at
        for at, name in enumerate(names)
        if name.strip()
        and at not in positions.values()
        and not (restore is unguarded and _OUR_RESULTS.fullmatch(name))
    }

    def rows() -> Iterator[Row]:
        for place, cells in table():
            # Files that were joined end to end repeat their header.
            if is_blank(cells) or cells == names:
                continue
            if len(cells) <= positions["text"] or not is_blank(cells[len(names) :]):
                raise EmotraceError(
                    f"{place}: the header has {len(names)} columns, but this row has "
                    f"{len(cells)}. Text with a separator or a line break in it needs quotes"
                )
            present = ((role, at) for role, at in positions.items() if at < len(cells))
            rest = {
                name: restore(cells[at]) if at < len(cells) else "" for name, at in others.items()
            }
            yield Row(place, {role: restore(cells[at]) for role, at in present}, rest)

    return grouped(rows, default_id, columns)


def _shared_id(table: Callable[[], Iterator[PlacedCells]]) -> int | None:
    """Where the "id" column is, if neighbours share ids. Otherwise it only numbers the rows."""
    rows = (cells for _, cells in table())
    names = [name.strip().lower() for name in next(rows)]
    if "id" not in names:
        return None
    at = names.index("id")
    ids = (cells[at] for cells in rows if not is_blank(cells[at : at + 1]))
    return at if any(id == following for id, following in pairwise(ids)) else None


def _restorer(names: list[str]) -> Callable[[str], str]:
    """What gives back the text that a known kind of table altered."""
    if meld.is_header(names):
        return meld.repaired
    if names[: len(_OUR_OUTPUT)] == _OUR_OUTPUT:
        return unguarded
    return str


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def as_typed(cell: Any) -> Any:
    """Undo a spreadsheet's or a frame's typing: 7.0 was typed as 7, and a date as text."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return cell
