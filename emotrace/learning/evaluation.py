"""How far a bundle agrees with a user's labels."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from emotrace.analyzer import Analyzer
from emotrace.errors import EmotraceError
from emotrace.labels import ordered
from emotrace.learning.labelled import Labelled, Progress, labelled_turns
from emotrace.runtime.probability import DECIMALS

HEADLINE = ("macro_f1", "weighted_f1", "accuracy", "kappa")
_MOST_LABELS = 100


class LabelScores(NamedTuple):
    precision: float
    recall: float
    f1: float
    turns: int


class Disagreement(NamedTuple):
    """A turn labelled `emotion`, which the model calls `predicted` with probability `score`."""

    conversation: str
    turn: int
    speaker: str | None
    text: str
    emotion: str
    predicted: str
    score: float


@dataclass(frozen=True)
class Evaluation:
    """`labels` are the user's. `confusion[label][predicted]` counts turns."""

    turns: int
    macro_f1: float
    weighted_f1: float
    accuracy: float
    kappa: float
    labels: dict[str, LabelScores] = field(repr=False)
    confusion: dict[str, dict[str, int]] = field(repr=False)
    disagreements: list[Disagreement] = field(repr=False)  # the model's surest first
    notes: list[str] = field(default_factory=list)

    @property
    def headline(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in HEADLINE}

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` prints."""
        return vars(self) | {
            "labels": {label: scores._asdict() for label, scores in self.labels.items()},
            "disagreements": [each._asdict() for each in self.disagreements],
        }


def evaluate(
    labelled: Any, model: str | os.PathLike[str] | None = None, *, progress: Progress = None
) -> Evaluation:
    """Score a bundle on a labelled file, or on conversations such as those from `read`."""
    analyzer = Analyzer(model)
    turns, _, notes = labelled_turns(labelled, analyzer, progress)
    evaluation = scored(turns, [each.turn.scores for each in turns])
    if unknown := [label for label in evaluation.labels if label not in analyzer.labels]:
        evaluation.notes.append(
            f"The model never answers {', '.join(unknown)}. `emotrace adapt` teaches it."
        )
    evaluation.notes.extend(notes)
    return evaluation


def scored(turns: Sequence[Labelled], scores: Sequence[dict[str, float]]) -> Evaluation:
    """`scores` are some model's probabilities for each of the turns."""
    from sklearn import metrics  # slow to import

    gold = [each.label for each in turns]
    found = [_answer(row, each.turn.emotion) for each, row in zip(turns, scores, strict=True)]
    own, every = ordered(gold), ordered([*gold, *found])
    if len(own) > _MOST_LABELS:
        raise EmotraceError(
            f"there are {len(own):,} different labels, and the limit is {_MOST_LABELS}. "
            "Is that the right column? Name another with --emotion-column"
        )
    with warnings.catch_warnings(action="ignore"):  # about there being only one label
        columns = metrics.precision_recall_fscore_support(gold, found, labels=own, zero_division=0)
        matrix = metrics.confusion_matrix(gold, found, labels=every)
        kappa = metrics.cohen_kappa_score(gold, found) if len(every) > 1 else 1.0
    *_, f1, support = columns
    headline = f1.mean(), f1 @ support / len(gold), metrics.accuracy_score(gold, found), kappa
    macro_f1, weighted_f1, accuracy, kappa = map(_rounded, headline)
    disagreements = [
        Disagreement(*each[:2], each.turn.speaker, each.turn.text, each.label, answer, row[answer])
        for each, answer, row in zip(turns, found, scores, strict=True)
        if answer != each.label
    ]
    return Evaluation(
        *(len(gold), macro_f1, weighted_f1, accuracy, kappa),
        labels={
            label: LabelScores(_rounded(precision), _rounded(recall), _rounded(f), int(count))
            for label, precision, recall, f, count in zip(own, *columns, strict=True)
        },
        confusion={
            label: dict(zip(every, matrix[every.index(label)].tolist(), strict=True))
            for label in own
        },
        disagreements=sorted(disagreements, key=lambda each: -each.score),
    )


def _answer(scores: dict[str, float], shown: str | None) -> str:
    """Rounding can tie two scores, and then the label that analysis showed stands."""
    return max(scores, key=lambda label: (scores[label], label == shown))


def _rounded(score: float) -> float:
    return round(float(score), DECIMALS)
