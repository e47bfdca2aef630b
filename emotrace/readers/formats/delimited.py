"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from emotrace.conversation import MAX_TURN_CHARACTERS, Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import speakers, tables
from emotrace.readers.layout import SAMPLE_ROWS
from emotrace.readers.source import Source
from emotrace.readers.stamps import shape

# The tab comes first, so that a table of one column may have bare commas in it.
_SEPARATORS = "\t,;|"
# Room for a turn's spans as JSON, which are longer than its text.
_MAX_CELL_CHARACTERS = 16 * MAX_TURN_CHARACTERS


def read(source: Source) -> Iterator[Conversation]:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL_CHARACTERS))
    separator, header = _layout(source)
    if header is None:
        top = [_cells(line, separator) for line in source.head[: tables.HEADER_WITHIN_ROWS]]
        raise source.reading.columns.missing(source.place(1), "text", max(top, key=len))
    *above, line = islice(source.lines(), header.row + 1)
    titles = sum(not tables.is_blank(_cells(each, separator)) for each in above)
    source.tally.leave_out("lines above the header", titles)
    table = _Table(source, header, {"delimiter": separator})
    table.dialect["skipinitialspace"] = separator + " " in line
    if separator == "\t" and '"' not in line and not table.is_well_quoted():
        table = _Table(source, header, table.dialect | {"quoting": csv.QUOTE_NONE})
    return tables.read(table.checked, source.stem, source.reading)


def recognises(source: Source) -> bool:
    separator, header = _layout(source)
    if header is None:
        return False
    # A sentence may have the word "text" between two commas, so one role is not proof.
    widths = {len(_cells(line, separator)) for line in source.head[:3]}
    is_regular = header.row == 0 and len(header.names) > 1 and len(widths) == 1
    is_named = "text" in source.reading.columns.named
    return header.evidence >= 2 or (is_regular and header.evidence >= 1) or is_named


def _layout(source: Source) -> tuple[str, tables.Header | None]:
    """The separator that gives the best header, and that header."""
    lines = list(islice(source.lines(), tables.HEADER_WITHIN_ROWS))
    declared = re.match(r'"?sep=(\S)', source.head[0])
    found = []
    for separator in declared[1] if declared else _SEPARATORS:
        top = [_cells(line, separator) for line in lines]
        if header := tables.find_header(top, source.reading.columns):
            # Split at the wrong separator, a row is one long name.
            whole = header.names[0] if len(header.names) == 1 else ""
            if not re.search(r"[\t,;|]", whole):
                fits = [len(row) for row in top[header.row :] if row][1:2] == [len(header.names)]
                rank = header.evidence, fits and header.width > 1, -header.row
                found.append((rank, separator, header))
    if not found:
        return max(_SEPARATORS, key="".join(source.head[:5]).count), None
    return max(found, key=lambda each: each[0])[1:]


def _cells(line: str, separator: str) -> list[str]:
    """The cells of a line that may be a header, and so is not long."""
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])


@dataclass
class _Table:
    source: Source
    header: tables.Header
    dialect: dict[str, Any]

    def checked(self) -> Iterator[tables.PlacedCells]:
        """The header and the rows. A row whose cells may have slipped is refused."""
        width, text, sample = len(self.header.names), self._text, self._sample
        for line, cells, spans_lines in self._rows():
            place = self.source.place(line)
            if spans_lines and self._swallows_rows(cells):
                raise EmotraceError(
                    f"{place}: a quote opens here and swallows the rows below. "
                    "Double it, and put its cell in quotes"
                )
            if (
                len(cells) != width or (text + 1 < width and cells[text + 1].startswith(" "))
            ) and self._has_slipped(cells, sample):
                raise EmotraceError(
                    f"{place}: the header has {self.header.width} columns, but this row "
                    + (f"has {len(cells)}" if len(cells) != width else "runs on past its text")
                    + ". Text with a separator or a line break in it needs quotes"
                )
            yield place, cells

    def is_well_quoted(self) -> bool:
        """Spreadsheets quote the cells of a TSV file. Most programs write quotes as they are."""
        try:
            return not any(spans and self._swallows_rows(row) for _, row, spans in self._rows())
        except EmotraceError:
            return False

    def _rows(self) -> Iterator[tuple[int, list[str], bool]]:
        """Each row's line, its cells, and whether it runs over several lines."""
        start = self.header.row
        reader = csv.reader(islice(self.source.lines(), start, None), strict=True, **self.dialect)
        line = start + 1
        try:
            for cells in reader:
                following = start + reader.line_num + 1
                yield line, cells, following > line + 1
                line = following
        except csv.Error as error:
            cause = (
                f"a cell is too long: the limit for a turn is {MAX_TURN_CHARACTERS:,} characters"
                if "limit" in str(error)
                else "a quote is not closed, or a quote inside a quoted cell is not doubled"
            )
            raise EmotraceError(f"{self.source.place(line)}: {cause}") from error

    @cached_property
    def _text(self) -> int:
        return self._position("text")

    def _position(self, role: str) -> int:
        names = self.header.names
        found = self.source.reading.columns.find(tuple(names)).of(role)
        return names.index(found[0]) if found else 0

    @cached_property
    def _sample(self) -> list[list[str]]:
        """The first rows, without their text."""
        rows = (cells for _, cells, _ in islice(self._rows(), 1, SAMPLE_ROWS))
        return [[*row[: self._text], "", *row[self._text + 1 :]] for row in rows if any(row)]

    def _has_slipped(self, cells: list[str], sample: list[list[str]]) -> bool:
        width, after = len(self.header.names), cells[self._text + 1 :]
        if tables.is_blank(cells):
            return False
        if len(cells) <= max(self._text, self._position("speaker")):
            return True
        if tables.is_blank(after):
            return False
        # Only a sentence goes on with a space, unless the whole file is spaced so.
        goes_on = after[0].startswith(" ") and self.dialect["delimiter"] in ",;"
        if len(cells) <= width:
            is_unnamed = tables.is_blank(self.header.names[self._text + 1 :][:1])
            is_spaced = cells[self._text].startswith(" ") and self._text > 0
            return goes_on and not is_spaced and (is_unnamed or " " in after[0].strip())
        # Some programs end every row with a separator.
        return goes_on or len(cells) > min(map(len, sample)) or not tables.is_blank(cells[width:])

    def _swallows_rows(self, cells: list[str]) -> bool:
        """Whether the lines of a quoted cell are each a whole row, as between two stray quotes."""
        separator, width = self.dialect["delimiter"], len(self.header.names)
        first, *rest = (line.split(separator) for line in separator.join(cells).split("\n"))
        rest = [row for row in rest if row != [""]]
        if width < 2 or not rest or any(len(row) != width for row in (first, *rest)):
            return False
        if separator == "\t":
            return all(row[0] for row in rest)
        at = 0 if self._text else -1
        known = {shape(row[at]) for row in self._sample}
        return not rest[-1][1].startswith(" ") and all(
            row[at] and (shape(row[at]) in known or (len(rest) > 1 and speakers.is_name(row[at])))
            for row in rest
        )
