"""Spreadsheets: XLSX, and also XLS, XLSB and ODS."""

import logging
import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import tables
from emotrace.readers.source import Source

MAX_SHEET_CELLS = 20_000_000

_log = logging.getLogger(__name__)


def read(source: Source) -> Iterator[Conversation]:
    """Read every visible sheet that has a text column."""
    sheets = _sheets(source)
    headers = {
        sheet: header
        for sheet, rows in sheets.items()
        if (header := tables.find_header(rows[: tables.HEADER_WITHIN_ROWS], source.columns))
    }
    for sheet, rows in sheets.items():
        place = f"{source.name}, sheet {sheet!r}"
        if sheet in headers:
            table = partial(_placed, place, rows, headers[sheet].row)
            id = source.stem if len(headers) == 1 else sheet
            yield from tables.read(table, id, source.columns)
        elif headers:
            _log.warning("%s: it has no text column, so it is not read.", place)
        else:
            first = next(row for row in rows if not tables.is_blank(row))
            raise source.columns.missing(place, "text", first)


def _placed(place: str, rows: list[list[str]], start: int) -> Iterator[tables.PlacedCells]:
    return ((f"{place}, row {row + 1}", rows[row]) for row in range(start, len(rows)))


def _sheets(source: Source) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    source.file.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(source.file)
        sheets = {
            sheet.name: _rows(
                source, workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            )
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, OSError) as error:
        raise EmotraceError(f"{source.name}: this workbook cannot be read ({error})") from error
    return {name: rows for name, rows in sheets.items() if not all(map(tables.is_blank, rows))}


def _rows(source: Source, sheet: Any) -> list[list[str]]:
    """Every cell as a string. An error, such as #N/A, reads as it is shown."""
    if math.prod(last + 1 for last in sheet.end or ()) > MAX_SHEET_CELLS:
        raise EmotraceError(
            f"{source.name}, sheet {sheet.name!r}: it spans more than {MAX_SHEET_CELLS:,} cells"
        )
    return [
        [str(tables.as_typed(getattr(cell, "value", cell))) for cell in row]
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ]
