"""Spreadsheets: XLSX, and also XLS, XLSB and ODS."""

import logging
import math
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, NamedTuple

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import archives, tables
from emotrace.readers.source import Source

MAX_SHEET_CELLS = 20_000_000
# A sheet is loaded as a rectangle, so a stray far cell costs as much as a full one.
MAX_EMPTY_CELLS, _EMPTY_CELLS_FOR_EACH_FILLED = 2_000_000, 20

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"[^>/]*><(?!/)')
_log = logging.getLogger(__name__)


class _Sheet(NamedTuple):
    rows: dict[int, list[str]]  # those that are not blank, by their number from 0
    merged: list[tuple[tuple[int, int], tuple[int, int]]]

    def top(self) -> list[list[str]]:
        first = min(self.rows)
        return [self.rows.get(first + at, []) for at in range(tables.HEADER_WITHIN_ROWS)]


def read(source: Source) -> Iterator[Conversation]:
    """Read every visible sheet that has a text column."""
    sheets, columns = _sheets(source), source.reading.columns
    headers = {name: tables.find_header(sheet.top(), columns) for name, sheet in sheets.items()}
    tables_found = sum(map(bool, headers.values()))
    owners: dict[str, str] = {}
    for name, sheet in sheets.items():
        place = f"{source.name}, sheet {name!r}"
        if header := headers[name]:
            start = min(sheet.rows) + header.row
            source.tally.leave_out("rows above the header", sum(at < start for at in sheet.rows))
            text = columns.find(tuple(header.names)).of("text")[0]
            _unmerge(sheet, start, header.names.index(text))
            table = partial(_placed, place, sheet, start)
            for each in tables.read(
                table, name if tables_found > 1 else source.stem, source.reading
            ):
                is_taken = tables_found > 1 and owners.setdefault(each.id, name) != name
                yield Conversation(f"{name}/{each.id}", each.turns) if is_taken else each
        elif tables_found:
            source.tally.leave_out("sheets with no text column")
            _log.warning("%s: it has no text column, so it is not read.", place)
        else:
            raise columns.missing(place, "text", max(sheet.top(), key=lambda r: sum(map(bool, r))))


def _placed(place: str, sheet: _Sheet, start: int) -> Iterator[tables.PlacedCells]:
    return ((f"{place}, row {at + 1}", row) for at, row in sheet.rows.items() if at >= start)


def _unmerge(sheet: _Sheet, header: int, text: int) -> None:
    """A cell that is merged downwards holds for each of its rows. Text is said only once."""
    last = max(sheet.rows)
    for (top, column), (bottom, _) in sheet.merged:
        if top > header and column != text and column < len(sheet.rows.get(top, ())):
            for at in sheet.rows.keys() & range(top + 1, min(bottom, last) + 1):
                sheet.rows[at][column] = sheet.rows[top][column]


def _sheets(source: Source) -> dict[str, _Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    has_merges = True
    if archives.is_zip(source.file):
        with archives.opened(source.name, source.file) as archive:
            _refuse_stray_cells(source.name, archive)
            has_merges = "content.xml" not in archive.namelist()  # calamine has none for ODS
    source.file.seek(0)
    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(source.file)
        for each in workbook.sheets_metadata:
            if each.visible != SheetVisibleEnum.Visible:
                source.tally.leave_out("hidden sheets")
                continue
            sheet = workbook.get_sheet_by_name(each.name, load_merged_cells=has_merges)
            if rows := _rows(source, sheet):
                sheets[each.name] = _Sheet(rows, sheet.merged_cell_ranges if has_merges else [])
    except (CalamineError, OSError) as error:
        raise EmotraceError(f"{source.name}: this workbook cannot be read ({error})") from error
    return sheets


def _rows(source: Source, sheet: Any) -> dict[int, list[str]]:
    """Every cell as a string. An error, such as #N/A, reads as it is shown."""
    if math.prod(last + 1 for last in sheet.end or ()) > MAX_SHEET_CELLS:
        raise EmotraceError(
            f"{source.name}, sheet {sheet.name!r}: it spans more than {MAX_SHEET_CELLS:,} cells"
        )
    return {
        at: [cell if type(cell) is str else _shown(cell) for cell in row]
        for at, row in enumerate(sheet.to_python(skip_empty_area=False, preserve_errors=True))
        if row.count("") < len(row)
    }


def _shown(cell: Any) -> str:
    return str(tables.as_typed(getattr(cell, "value", cell)))


def _refuse_stray_cells(name: str, archive: zipfile.ZipFile) -> None:
    """Measure the sheets of an XLSX file before any is loaded."""
    archives.check_size(name, archive, archive.namelist())
    extents = []
    for part in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part):
            with archive.open(part) as sheet:
                extents.append(_extent(sheet))
    spanned, filled = sum(each[0] for each in extents), sum(each[1] for each in extents)
    if spanned - filled > MAX_EMPTY_CELLS + _EMPTY_CELLS_FOR_EACH_FILLED * filled:
        raise EmotraceError(
            f"{name}: its sheets span {spanned:,} cells, of which only {filled:,} are filled. "
            f"Delete the stray cells towards {max(extents)[2]}, or save the table as CSV"
        )


def _extent(sheet: IO[bytes]) -> tuple[int, int, str]:
    """How many cells a sheet spans, how many of them are filled, and its far corner."""
    letters, height, filled, rest = {b"A"}, 0, 0, b""
    while block := sheet.read(1 << 22):
        cells, rest = _FILLED_CELL.findall(rest + block), block[-100:]
        if cells:
            letters.update(column for column, _ in cells)
            height, filled = max(height, int(cells[-1][1])), filled + len(cells)
    last = max(letters, key=lambda each: (len(each), each))
    width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))
    return width * height, filled, f"{last.decode()}{height}"
