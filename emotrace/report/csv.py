"""CSV: one row a turn, safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from emotrace.formulas import guarded
from emotrace.report.characters import inert
from emotrace.results import Analysis, Flip

_COLUMNS = (
    *("conversation", "turn", "speaker", "time", "text", "emotion", "score"),
    *("flip_from", "previous_turn", "trigger_turns", "trigger_scores"),
    *("span_emotions", "span_texts"),
)
# Spreadsheets would read "3,8" as a number and "3-8" as a date.
_SEPARATOR = " | "

_Cell = str | float | None


def write(analyses: Iterable[Analysis], stream: TextIO) -> None:
    labels, analyses = _peek_at_labels(iter(analyses))
    stream.write("\ufeff")  # without a byte order mark, Excel assumes a legacy encoding
    writer = csv.writer(stream)
    writer.writerow([*_COLUMNS, *(_literal(f"score_{label}") for label in labels)])
    for analysis in analyses:
        writer.writerows(_rows(analysis, labels))
        stream.flush()


def _peek_at_labels(analyses: Iterator[Analysis]) -> tuple[list[str], Iterable[Analysis]]:
    """The model's labels, from the first turn that has scores, and all the analyses again."""
    seen = []
    for analysis in analyses:
        seen.append(analysis)
        for turn in analysis.turns:
            if turn.scores:
                return list(turn.scores), chain(seen, analyses)
    return [], seen


def _rows(analysis: Analysis, labels: list[str]) -> Iterator[list[_Cell]]:
    conversation = _literal(analysis.id)
    flips = {flip.turn: flip for flip in analysis.flips}
    for number, turn in enumerate(analysis.turns):
        yield [
            conversation,
            number,
            *map(_literal, (turn.speaker, turn.time, turn.text, turn.emotion)),
            turn.scores.get(turn.emotion or ""),
            *_flip_cells(flips.get(number)),
            _literal(_SEPARATOR.join(span.emotion for span in turn.spans)),
            _literal(_SEPARATOR.join(span.text for span in turn.spans)),
            *map(turn.scores.get, labels),
        ]


def _flip_cells(flip: Flip | None) -> list[_Cell]:
    if flip is None:
        return [None] * 4
    return [
        _literal(flip.from_emotion),
        flip.previous_turn,
        _SEPARATOR.join(str(trigger.turn) for trigger in flip.triggers),
        _SEPARATOR.join(str(trigger.score) for trigger in flip.triggers),
    ]


def _literal(text: str | None) -> str:
    """A cell that no spreadsheet will evaluate."""
    return guarded(inert(text or ""))
