"""Rows of cells as CSV, TSV or XLSX, safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TextIO

from emotrace.errors import EmotraceError
from emotrace.formulas import guarded
from emotrace.report.characters import inert

FORMATS = ("csv", "tsv", "xlsx")
# Joins a list in a cell. Spreadsheets would read "3,8" as a number and "3-8" as a date.
SEPARATOR = " | "

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]


def write(blocks: Iterable[Rows], format: str, stream: TextIO) -> None:
    """Write blocks of rows, the header first. In CSV and TSV each block is flushed as it ends."""
    if format == "xlsx":
        stream.buffer.write(_workbook(row for rows in blocks for row in rows))
        return
    stream.write("\ufeff")  # without a byte order mark, Excel assumes a legacy encoding
    writer = csv.writer(stream, "excel-tab" if format == "tsv" else "excel")
    for rows in blocks:
        writer.writerows(
            [guarded(inert(cell)) if isinstance(cell, str) else cell for cell in row]
            for row in rows
        )
        stream.flush()


def _workbook(rows: Rows) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("emotrace")
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell is None or cell == "":
                    continue
                # A cell that is typed as a string is never evaluated. A status but 0 is a loss.
                if (
                    sheet.write_string(number, column, inert(cell))
                    if isinstance(cell, str)
                    else sheet.write_number(number, column, cell)
                ):
                    raise EmotraceError(
                        f"row {number + 1:,} does not fit a workbook, which holds 1,048,576 rows "
                        "and 32,767 characters in a cell. Write CSV or JSON Lines"
                    )
    return content.getvalue()
