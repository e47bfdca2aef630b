"""One row a turn, as CSV, TSV or XLSX."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from emotrace.conversation import CHECKED, PREDICTED
from emotrace.report import sheets
from emotrace.report.carried import Carried
from emotrace.report.sheets import SEPARATOR
from emotrace.results import Analysis, Flip

_COLUMNS = (
    *("conversation", "turn", "speaker", "time", "text", "emotion", "score"),
    *("flip_from", "previous_turn", "trigger_turns", "trigger_scores"),
    *("span_emotions", "span_texts"),
)


def write(analyses: Iterable[Analysis], stream: TextIO, format: str) -> None:
    labels, first, analyses = _peek(iter(analyses))
    ours = [*_COLUMNS, *(f"score_{label}" for label in labels), "flip_score", PREDICTED, CHECKED]
    carried = Carried(first, ours)
    rows = (_rows(each, labels, carried) for each in analyses)
    sheets.write(chain([[carried.header]], rows), format, stream)


def _peek(analyses: Iterator[Analysis]) -> tuple[list[str], list[Analysis], Iterable[Analysis]]:
    """The model's labels, the analyses up to the first turn that has them, and all again."""
    seen = []
    for analysis in analyses:
        seen.append(analysis)
        for turn in analysis.turns:
            if turn.scores:
                return list(turn.scores), seen, chain(seen, analyses)
    return [], seen, seen


def _rows(analysis: Analysis, labels: list[str], carried: Carried) -> Iterator[list[sheets.Cell]]:
    flips = {flip.turn: flip for flip in analysis.flips}
    for number, turn in enumerate(analysis.turns):
        flip = flips.get(number)
        yield [
            analysis.id,
            number,
            *(turn.speaker, turn.time, turn.text, turn.emotion),
            turn.scores.get(turn.emotion or ""),
            *_flip_cells(flip),
            SEPARATOR.join(span.emotion for span in turn.spans),
            SEPARATOR.join(span.text for span in turn.spans),
            *map(turn.scores.get, labels),
            flip.score if flip else None,
            turn.predicted,
            "yes" if turn.is_given else None,
            *carried.cells(turn.columns or {}),
        ]


def _flip_cells(flip: Flip | None) -> list[sheets.Cell]:
    if flip is None:
        return [None] * 4
    return [
        flip.from_emotion,
        flip.previous_turn,
        SEPARATOR.join(str(trigger.turn) for trigger in flip.triggers),
        SEPARATOR.join(str(trigger.score) for trigger in flip.triggers),
    ]
