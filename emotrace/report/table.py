"""The terminal view of conversations, turn by turn."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from rich.cells import cell_len

from emotrace.report import wording
from emotrace.report.terminal import GAP, WIDEST_COLUMN, Ink, fit, one_line, width_of, wrap
from emotrace.results import Analysis, AnalyzedTurn, Flip

_NARROWEST_TEXT = 30


def write(analyses: Iterable[Analysis], stream: TextIO) -> None:
    width, ink = width_of(stream), Ink(stream)
    for index, analysis in enumerate(analyses):
        stream.write(("\n" if index else "") + "\n".join(_lines(analysis, width, ink)) + "\n")
        stream.flush()


def _lines(analysis: Analysis, width: int, ink: Ink) -> Iterator[str]:
    yield f"{ink.styled(one_line(analysis.id), 'bold')}: {wording.size(analysis)}"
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


def _margins(turns: list[AnalyzedTurn], ink: Ink) -> tuple[list[str], int]:
    """What stands to the left of each turn's text, and how wide that is."""
    digits = len(str(len(turns) - 1))
    times, time_width = _column([turn.time for turn in turns])
    speakers, speaker_width = _column([turn.speaker for turn in turns])
    emotions, emotion_width = _column(list(map(_emotion, turns)))
    scores, score_width = _column([_percentage(turn) for turn in turns])
    margins = [
        ink.styled(f"{number:>{digits}}{GAP}{times[number]}", "dim")
        + ink.styled(speakers[number], "bold")
        + ink.feeling(emotions[number], turn.emotion)
        + ink.styled(scores[number], "dim")
        for number, turn in enumerate(turns)
    ]
    return margins, digits + len(GAP) + time_width + speaker_width + emotion_width + score_width


def _emotion(turn: AnalyzedTurn) -> str | None:
    return turn.emotion or ("(unread)" if turn.text.strip() else None)


def _percentage(turn: AnalyzedTurn) -> str | None:
    score = turn.scores.get(turn.emotion or "")
    return None if score is None else f"{score:.0%}"


def _column(values: list[str | None]) -> tuple[list[str], int]:
    """Cells of one width, and that width. A column with nothing in it takes no room."""
    texts = {value: one_line(value or "") for value in set(values)}
    width = min(max(map(cell_len, texts.values()), default=0), WIDEST_COLUMN)
    gap = GAP if width else ""
    cells = {value: fit(text, width) + gap for value, text in texts.items()}
    return [cells[value] for value in values], width + len(gap)


def _text_lines(turn: AnalyzedTurn, width: int, ink: Ink) -> list[str]:
    parts = [(turn.text, turn.emotion)]
    if len(turn.spans) > 1:
        parts = [(f"[{one_line(span.emotion)}] {span.text}", span.emotion) for span in turn.spans]
    return [ink.feeling(line, emotion) for text, emotion in parts for line in wrap(text, width)]


def _flip_lines(flip: Flip, width: int, ink: Ink) -> list[str]:
    change = f"{one_line(flip.from_emotion)} → {one_line(flip.to_emotion)}"
    lines = wrap(f"flip: {change} ({flip.score:.0%}), {wording.cause(flip)}", width - 2)
    return [ink.styled(("  " if row else "↳ ") + line, "bold") for row, line in enumerate(lines)]
