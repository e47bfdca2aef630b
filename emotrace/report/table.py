"""The terminal view. Lines are laid out directly, as a general table widget is far slower."""

import os
import shutil
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TextIO

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.color import ColorSystem
from rich.style import Style

from emotrace.report import wording
from emotrace.report.characters import inert
from emotrace.report.palette import COLOURS, Palette
from emotrace.results import Analysis, AnalyzedTurn, Flip

_FILE_WIDTH = 100
_WIDEST_COLUMN = 24
_NARROWEST_TEXT = 30
_GAP = "  "


class _Ink:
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


def write(analyses: Iterable[Analysis], stream: TextIO) -> None:
    width = shutil.get_terminal_size((_FILE_WIDTH, 0)).columns if stream.isatty() else _FILE_WIDTH
    ink = _Ink(stream)
    for index, analysis in enumerate(analyses):
        stream.write(("\n" if index else "") + "\n".join(_lines(analysis, width, ink)) + "\n")
        stream.flush()


def _lines(analysis: Analysis, width: int, ink: _Ink) -> Iterator[str]:
    yield f"{ink.styled(_one_line(analysis.id), 'bold')}: {wording.size(analysis)}"
    margins, margin_width = _margins(analysis.turns, ink)
    # In a narrow window the text goes under its speaker instead of beside.
    beside = width - margin_width >= _NARROWEST_TEXT
    indent = " " * (margin_width if beside else 4)
    room = max(width - len(indent), 10)
    flips = {flip.turn: flip for flip in analysis.flips}
    for number, (turn, margin) in enumerate(zip(analysis.turns, margins, strict=True)):
        lines = _text_lines(turn, room, ink)
        if number in flips:
            lines += _flip_lines(flips[number], room, ink)
        yield margin + lines.pop(0) if beside and lines else margin.rstrip()
        for line in lines:
            yield indent + line


def _margins(turns: list[AnalyzedTurn], ink: _Ink) -> tuple[list[str], int]:
    """What stands to the left of each turn's text, and how wide that is."""
    digits = len(str(len(turns) - 1))
    times, time_width = _column([turn.time for turn in turns])
    speakers, speaker_width = _column([turn.speaker for turn in turns])
    emotions, emotion_width = _column([turn.emotion for turn in turns])
    scores, score_width = _column([_percentage(turn) for turn in turns])
    margins = [
        ink.styled(f"{number:>{digits}}{_GAP}{times[number]}", "dim")
        + ink.styled(speakers[number], "bold")
        + ink.feeling(emotions[number], turn.emotion)
        + ink.styled(scores[number], "dim")
        for number, turn in enumerate(turns)
    ]
    return margins, digits + len(_GAP) + time_width + speaker_width + emotion_width + score_width


def _percentage(turn: AnalyzedTurn) -> str | None:
    score = turn.scores.get(turn.emotion or "")
    return None if score is None else f"{score:.0%}"


def _column(values: list[str | None]) -> tuple[list[str], int]:
    """Cells of one width, and that width. A column with nothing in it takes no room."""
    texts = {value: _one_line(value or "") for value in set(values)}
    width = min(max(map(cell_len, texts.values()), default=0), _WIDEST_COLUMN)
    gap = _GAP if width else ""
    cells = {value: _fit(text, width) + gap for value, text in texts.items()}
    return [cells[value] for value in values], width + len(gap)


def _fit(text: str, width: int) -> str:
    spare = width - cell_len(text)
    return text + " " * spare if spare >= 0 else set_cell_size(text, width - 1) + "…"


def _text_lines(turn: AnalyzedTurn, width: int, ink: _Ink) -> list[str]:
    parts = [(turn.text, turn.emotion)]
    if len(turn.spans) > 1:
        parts = [(f"[{_one_line(span.emotion)}] {span.text}", span.emotion) for span in turn.spans]
    return [ink.feeling(line, emotion) for text, emotion in parts for line in _wrap(text, width)]


def _flip_lines(flip: Flip, width: int, ink: _Ink) -> list[str]:
    change = f"{_one_line(flip.from_emotion)} → {_one_line(flip.to_emotion)}"
    lines = _wrap(f"flip: {change}, {wording.cause(flip)}", width - 2)
    return [ink.styled(("  " if row else "↳ ") + line, "bold") for row, line in enumerate(lines)]


@lru_cache(maxsize=1024)
def _one_line(text: str) -> str:
    return " ".join(inert(text).split())


def _wrap(text: str, width: int) -> Iterator[str]:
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
