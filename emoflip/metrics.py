"""Weighted F1 for emotions, and F1 for triggers."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import torch
from torch import Tensor
from torchmetrics.classification import MulticlassF1Score

from emotrace.corpora.records import Batch, Pair, Prediction, Record
from emotrace.labels import ordered
from emotrace.results import Flip
from emotrace.runtime.flips import previous_turns
from emotrace.training.metrics import Judgement, RecordMetric, ratio
from emotrace.training.ragged import indices


class EmotionScores(RecordMetric, MulticlassF1Score):
    """The mean of the emotions' F1 scores, each weighted by its number of gold turns."""

    headline = ("weighted_f1",)

    def __init__(self, labels: Sequence[str], **kwargs: Any) -> None:
        super().__init__(num_classes=len(labels) + 1, average="weighted", **kwargs)
        self.labels = labels

    @classmethod
    def suited_to(cls, records: Batch, **settings: Any) -> Self:
        return cls(
            ordered(e for record in records for e in record.target_emotions if e), **settings
        )

    @staticmethod
    def applies(record: Record) -> bool:
        return any(record.target_emotions)

    def update(self, pairs: Sequence[Pair]) -> None:  # type: ignore[override]
        if not (judgements := self.judge_all(pairs)):
            return
        predicted = indices([each.predicted for each in judgements], self.labels, self.device)
        gold = indices([each.gold for each in judgements], self.labels, self.device)
        MulticlassF1Score.update(self, predicted, gold)

    def compute(self) -> dict[str, Tensor]:  # type: ignore[override]
        return {"weighted_f1": MulticlassF1Score.compute(self)}

    @staticmethod
    def judge(record: Record, prediction: Prediction) -> list[Judgement]:
        scores = prediction.emotion_scores
        sure = [1.0] * len(record.texts) if scores is None else scores.max(-1).tolist()
        turns = zip(record.texts, record.target_emotions, prediction.emotions, sure, strict=True)
        return [Judgement(record.id, text, gold, *guess) for text, gold, *guess in turns if gold]  # type: ignore[arg-type]


def judge_flips(
    speakers: Sequence[str | None],
    emotions: Sequence[str | None],
    flips: Sequence[Flip],
    name: Callable[[str], str] = str,
) -> tuple[list[tuple[float, bool, bool]], int]:
    """Each flip's score, whether the emotion changed and whether both were named; the gold count.

    A turn counts if it has a speaker and a label, as did their last. `name` can merge labels.
    """
    gold = [emotion and name(emotion) for emotion in emotions]
    pairs = {
        turn: (gold[last], gold[turn])
        for turn, last in enumerate(previous_turns(speakers))
        if last is not None and speakers[turn] and gold[last] and gold[turn]
    }
    true = {turn: pair for turn, pair in pairs.items() if pair[0] != pair[1]}
    rows = [
        (f.score, f.turn in true, true.get(f.turn) == (name(f.from_emotion), name(f.to_emotion)))
        for f in flips
        if f.turn in pairs
    ]
    return rows, len(true)


class EmotionAndFlipScores(EmotionScores):
    """Adds flip precision and recall: by turn alone and, as `exact`, with both emotions right."""

    flips: Tensor

    def __init__(self, labels: Sequence[str], **kwargs: Any) -> None:
        super().__init__(labels, **kwargs)
        self.add_state("flips", torch.zeros(4, dtype=torch.long), "sum")

    def update(self, pairs: Sequence[Pair]) -> None:  # type: ignore[override]
        super().update(pairs)
        for record, prediction in pairs:
            rows, gold = judge_flips(record.speakers, record.target_emotions, prediction.flips)
            placed, exact = sum(row[1] for row in rows), sum(row[2] for row in rows)
            self.flips = self.flips + self.flips.new_tensor([exact, placed, len(rows), gold])

    def compute(self) -> dict[str, Tensor]:  # type: ignore[override]
        exact, placed, reported, gold = self.flips
        return super().compute() | {
            "flip_precision": ratio(placed, reported),
            "flip_recall": ratio(placed, gold),
            "exact_flip_precision": ratio(exact, reported),
            "exact_flip_recall": ratio(exact, gold),
        }


def trigger_counts(gold: Sequence[int | None], predicted: Sequence[int]) -> list[int]:
    """Hits, predicted triggers and gold triggers. A turn without a label counts for nothing.

    >>> trigger_counts([0, 1, None], [1, 1, 1])
    [1, 2, 1]
    """
    turns = [(a, b) for a, b in zip(gold, predicted, strict=True) if a is not None]
    return [sum(a and b for a, b in turns), sum(b for _, b in turns), sum(a for a, _ in turns)]


class TriggerScores(RecordMetric):
    """F1 = 2 hits / (predicted + gold), over all turns of all records.

    So a trigger outside a model's window is a miss. `masked` counts the predictions that the zone
    removed.
    """

    headline = ("f1",)
    counts: Tensor

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.add_state("counts", torch.zeros(4, dtype=torch.long), "sum")

    @staticmethod
    def applies(record: Record) -> bool:
        return any(label is not None for label in record.triggers)

    def update(self, pairs: Sequence[Pair]) -> None:
        rows = [[*trigger_counts(record.triggers, p.triggers), p.masked] for record, p in pairs]
        self.counts = self.counts + self.counts.new_tensor(rows).sum(0)

    def compute(self) -> dict[str, Tensor]:
        hits, predicted, gold, masked = self.counts
        return {
            "f1": ratio(2 * hits, predicted + gold),
            "precision": ratio(hits, predicted),
            "recall": ratio(hits, gold),
            "masked": masked,
        }

    @staticmethod
    def judge(record: Record, prediction: Prediction) -> list[Judgement]:
        names, scores = ("other", "trigger"), prediction.trigger_scores
        chances = prediction.triggers if scores is None else scores.tolist()
        turns = zip(record.texts, record.triggers, prediction.triggers, chances, strict=True)
        return [
            Judgement(record.id, text, names[gold], names[guess], chance if guess else 1.0 - chance)
            for text, gold, guess, chance in turns
            if gold is not None
        ]
