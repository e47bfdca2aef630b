"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from emotrace.conversation import MAX_TURN_CHARACTERS, Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import tables
from emotrace.readers.source import Source

# The tab comes first, so that a table of one column may have bare commas in it.
_SEPARATORS = "\t,;|"
# Room for a turn's spans as JSON, which are longer than its text.
_MAX_CELL_CHARACTERS = 16 * MAX_TURN_CHARACTERS


def read(source: Source) -> Iterator[Conversation]:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL_CHARACTERS))
    separator, header = _layout(source)
    if header is None:
        raise source.columns.missing(source.place(1), "text", _cells(source.head[0], separator))
    start = header.row
    padded = separator + " " in next(islice(source.lines(), start, None))
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": padded}
    if separator == "\t" and not _is_well_quoted(source, start, dialect):
        dialect["quoting"] = csv.QUOTE_NONE
    return tables.read(lambda: _rows(source, start, dialect), source.stem, source.columns)


def recognises(source: Source) -> bool:
    separator, header = _layout(source)
    if header is None:
        return False
    # A sentence may have the word "text" between two commas, so one role is not proof.
    widths = {len(_cells(line, separator)) for line in source.head[:3]}
    is_regular = header.row == 0 and len(header.names) > 1 and len(widths) == 1
    return header.roles > 1 or is_regular or "text" in source.columns.named


def _layout(source: Source) -> tuple[str, tables.Header | None]:
    """The separator that gives the best header, and that header."""
    lines = list(islice(source.lines(), tables.HEADER_WITHIN_ROWS))
    declared = re.match(r'"?sep=(\S)', source.head[0])
    headers = {
        separator: tables.find_header((_cells(line, separator) for line in lines), source.columns)
        for separator in (declared[1] if declared else _SEPARATORS)
    }
    found = [(separator, header) for separator, header in headers.items() if header]
    commonest = max(_SEPARATORS, key=source.head[0].count)
    return max(found, key=lambda pair: (pair[1].roles, -pair[1].row), default=(commonest, None))


def _cells(line: str, separator: str) -> list[str]:
    """The cells of a line that may be a header, and so is not long."""
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])


def _rows(source: Source, start: int, dialect: dict[str, Any]) -> Iterator[tables.PlacedCells]:
    reader = csv.reader(islice(source.lines(), start, None), strict=True, **dialect)
    line = start + 1
    try:
        for cells in reader:
            yield source.place(line), cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        cause = (
            f"a cell is too long: the limit for a turn is {MAX_TURN_CHARACTERS:,} characters"
            if "limit" in str(error)
            else "a quote is not closed, or a quote inside a quoted cell is not doubled"
        )
        raise EmotraceError(f"{source.place(line)}: {cause}") from error


def _is_well_quoted(source: Source, start: int, dialect: dict[str, Any]) -> bool:
    """Spreadsheets quote the cells of a TSV file. Most other programs write quotes as they are."""
    try:
        return all(_rows(source, start, dialect))
    except EmotraceError:
        return False
