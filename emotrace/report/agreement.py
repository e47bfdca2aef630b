"""How a model agrees with a user's labels, for a terminal."""

from collections.abc import Iterator
from typing import TextIO

from emotrace.learning.adaptation import Adaptation
from emotrace.learning.evaluation import Evaluation
from emotrace.readers.tally import counted
from emotrace.report.terminal import (
    WIDEST_COLUMN,
    grid,
    shortened,
    width_of,
    wrap,
    write_sections,
)

_SHOWN, _QUOTE = 20, 200


def write_evaluation(evaluation: Evaluation, stream: TextIO) -> None:
    width = width_of(stream)
    headline = [(name, f"{score:.3f}") for name, score in evaluation.headline.items()]
    labels = [
        (label, *(f"{score:.3f}" for score in own[:3]), f"{own.turns:,}")
        for label, own in evaluation.labels.items()
    ]
    sections = (
        [*_opening(evaluation.turns, evaluation.notes, width), *grid(headline, "<>", width)],
        grid([("label", "precision", "recall", "f1", "turns"), *labels], "<>>>>", width),
        _confusion(evaluation, width),
        _disagreements(evaluation, width),
    )
    write_sections(sections, stream)


def write_adaptation(adaptation: Adaptation, stream: TextIO) -> None:
    width, before, after = width_of(stream), adaptation.before, adaptation.after
    method = f"The scores after adapting are cross-validated by {adaptation.held_out}."
    headline = [
        (name, f"{score:.3f}", f"{after.headline[name]:.3f}")
        for name, score in before.headline.items()
    ]
    labels = [
        (label, f"{own.f1:.3f}", f"{after.labels[label].f1:.3f}", f"{own.turns:,}")
        for label, own in before.labels.items()
    ]
    sections = (
        _opening(after.turns, [*adaptation.notes, method], width),
        grid([("", "before", "after"), *headline], "<>>", width),
        grid([("f1", "before", "after", "turns"), *labels], "<>>>", width),
    )
    write_sections(sections, stream)


def _opening(turns: int, notes: list[str], width: int) -> list[str]:
    return [counted(turns, "labelled turn"), *(line for n in notes for line in wrap(n, width))]


def _confusion(evaluation: Evaluation, width: int) -> Iterator[str]:
    rows = evaluation.confusion
    answers = list(next(iter(rows.values())))
    counts = [(label, *(f"{n:,}" if n else "·" for n in rows[label].values())) for label in rows]
    yield "Your labels in rows, and the model's in columns"
    yield from grid([("", *answers), *counts], "<" + ">" * len(answers), width)


def _disagreements(evaluation: Evaluation, width: int) -> Iterator[str]:
    if not (total := len(evaluation.disagreements)):
        return
    rows = [
        (
            *(shortened(each.conversation, WIDEST_COLUMN), str(each.turn), each.emotion),
            *(each.predicted, f"{each.score:.0%}", shortened(each.text, _QUOTE)),
        )
        for each in evaluation.disagreements[:_SHOWN]
    ]
    yield f"{counted(total, 'disagreement')}, the model's surest first"
    header = ("conversation", "turn", "yours", "model's", "score", "text")
    yield from grid([header, *rows], "<><<>~", width)
    if total > _SHOWN:
        yield f"… and {total - _SHOWN:,} more. --disagreements FILE writes them all."
