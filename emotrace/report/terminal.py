"""Text laid out for a terminal. It is done directly, as a general table widget is far slower."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TextIO

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.color import ColorSystem
from rich.style import Style

from emotrace.report.characters import inert
from emotrace.report.palette import COLOURS, Palette

GAP = "  "
WIDEST_COLUMN = 24
_FILE_WIDTH = 100


class Ink:
    """Styles text for a terminal, and leaves it plain for anything else."""

    def __init__(self, stream: TextIO) -> None:
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._system = ColorSystem.EIGHT_BIT if wanted and stream.isatty() else None
        self._palette = Palette()

    def styled(self, text: str, style: str) -> str:
        return Style.parse(style).render(text, color_system=self._system) if self._system else text

    def feeling(self, text: str, emotion: str | None) -> str:
        if emotion is None or emotion == "neutral":
            return text
        return self.styled(text, COLOURS[self._palette[emotion]])


def width_of(stream: TextIO) -> int:
    return shutil.get_terminal_size((_FILE_WIDTH, 0)).columns if stream.isatty() else _FILE_WIDTH


def write_sections(sections: Iterable[Iterable[str]], stream: TextIO) -> None:
    """Each section's lines, the first in bold. An empty section takes no room."""
    ink = Ink(stream)
    for index, (title, *lines) in enumerate(filter(None, map(list, sections))):
        stream.write(("\n" if index else "") + "\n".join([ink.styled(title, "bold"), *lines, ""]))


def grid(rows: Iterable[Sequence[str]], alignments: str, width: int) -> Iterator[str]:
    """Columns to the left (<) or right (>). A last column of text (~) wraps to the width."""
    cells = [list(map(one_line, row)) for row in rows]
    fixed = alignments.removesuffix("~")
    sizes = [max(cell_len(row[at]) for row in cells) for at in range(len(fixed))]
    indent = sum(sizes) + len(GAP) * len(sizes)
    for row in cells:
        margin = ""
        for cell, size, alignment in zip(row, sizes, fixed, strict=False):
            padding = " " * (size - cell_len(cell))
            margin += (cell + padding if alignment == "<" else padding + cell) + GAP
        text = "".join(row[len(fixed) :])
        first, *others = list(wrap(text, max(width - indent, WIDEST_COLUMN))) or [""]
        yield (margin + first).rstrip()
        yield from (" " * indent + line for line in others)


def shortened(text: str, width: int) -> str:
    return fit(one_line(text), width).rstrip()


def fit(text: str, width: int) -> str:
    spare = width - cell_len(text)
    return text + " " * spare if spare >= 0 else set_cell_size(text, width - 1) + "…"


@lru_cache(maxsize=1024)
def one_line(text: str) -> str:
    return " ".join(inert(text).split())


def wrap(text: str, width: int) -> Iterator[str]:
    """Lines of at most `width` cells, broken between words wherever a word fits on a line."""
    for paragraph in inert(text).splitlines():
        line: list[str] = []
        room = width
        for word in paragraph.split():
            size = len(word) if word.isascii() else cell_len(word)
            if line and size > room:
                yield " ".join(line)
                line, room = [], width
            if size > width:
                *whole_lines, word = chop_cells(word, width)
                yield from whole_lines
                size = cell_len(word)
            line.append(word)
            room -= size + 1
        if line:
            yield " ".join(line)
