"""One row a turn, as CSV, TSV or XLSX."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from emotrace.report import sheets
from emotrace.results import Analysis, Flip

_COLUMNS = (
    *("conversation", "turn", "speaker", "time", "text", "emotion", "score"),
    *("flip_from", "previous_turn", "trigger_turns", "trigger_scores"),
    *("span_emotions", "span_texts"),
)
# Spreadsheets would read "3,8" as a number and "3-8" as a date.
_SEPARATOR = " | "


def write(analyses: Iterable[Analysis], stream: TextIO, format: str = "csv") -> None:
    labels, analyses = _peek_at_labels(iter(analyses))
    header = [*_COLUMNS, *(f"score_{label}" for label in labels)]
    sheets.write(chain([[header]], (_rows(each, labels) for each in analyses)), format, stream)


def _peek_at_labels(analyses: Iterator[Analysis]) -> tuple[list[str], Iterable[Analysis]]:
    """The model's labels, from the first turn that has scores, and all the analyses again."""
    seen = []
    for analysis in analyses:
        seen.append(analysis)
        for turn in analysis.turns:
            if turn.scores:
                return list(turn.scores), chain(seen, analyses)
    return [], seen


def _rows(analysis: Analysis, labels: list[str]) -> Iterator[list[sheets.Cell]]:
    flips = {flip.turn: flip for flip in analysis.flips}
    for number, turn in enumerate(analysis.turns):
        yield [
            analysis.id,
            number,
            *(turn.speaker, turn.time, turn.text, turn.emotion),
            turn.scores.get(turn.emotion or ""),
            *_flip_cells(flips.get(number)),
            _SEPARATOR.join(span.emotion for span in turn.spans),
            _SEPARATOR.join(span.text for span in turn.spans),
            *map(turn.scores.get, labels),
        ]


def _flip_cells(flip: Flip | None) -> list[sheets.Cell]:
    if flip is None:
        return [None] * 4
    return [
        flip.from_emotion,
        flip.previous_turn,
        _SEPARATOR.join(str(trigger.turn) for trigger in flip.triggers),
        _SEPARATOR.join(str(trigger.score) for trigger in flip.triggers),
    ]
