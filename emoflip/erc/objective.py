"""Learning and decoding each turn's emotion."""

import torch
from torch import Tensor
from torch.nn import functional

from emoflip.metrics import EmotionScores
from emotrace.corpora.counts import Summary
from emotrace.corpora.records import Batch, Prediction, Record
from emotrace.runtime.probability import softmax
from emotrace.training.objective import (
    TEMPERATURE,
    CalibratedLogits,
    Grid,
    Logits,
    Objective,
    as_array,
    by_record,
)
from emotrace.training.ragged import indices, one_hot


class Emotions(Objective):
    """Cross-entropy, with each class weighted by its count to the power `-rebalance`.

    Args:
        leanings: For records whose `corpus/id` begins with a key, how far to lean from neutral on
            text like theirs, in logits. Below zero leans towards it.
    """

    kind = "emotions"
    metric = EmotionScores
    grids = (Grid("prior", [0, 0.125, 0.25, 0.375, 0.5], "score"), TEMPERATURE)

    def __init__(
        self, summary: Summary, rebalance: float = 0.0, leanings: dict[str, float] | None = None
    ) -> None:
        super().__init__(summary, prior=0.0)
        self._counts = torch.tensor(summary["label_counts"], dtype=torch.float32)
        self.weights = self._counts**-rebalance
        self.leanings = leanings or {}

    def loss(self, records: Batch, logits: Logits) -> Tensor:
        scores = logits.emotions.float()
        emotions = [emotion for record in records for emotion in record.target_emotions]
        gold = indices(emotions, self.labels, scores.device)
        if not (known := gold < len(self.labels)).any():
            return scores.sum() * 0
        if self.leanings:  # neutral is helped here, and not when the model predicts
            helps = scores.new_tensor([self._leaning(r) for r in records for _ in r.texts])
            scores = scores + helps[:, None] * one_hot(["neutral"], self.labels, scores.device)
        return functional.cross_entropy(scores[known], gold[known], self.weights.to(scores))

    def _leaning(self, record: Record) -> float:
        name = f"{record.corpus}/{record.id}"
        return sum(leaning for key, leaning in self.leanings.items() if name.startswith(key))

    def calibrated(self, logits: Tensor) -> Tensor:
        """Discount common classes by `prior` times their log frequency, then temper."""
        discount = self.settings["prior"] * self._counts.log().to(logits.device)
        return (logits.float() - discount) / self.settings["temperature"]

    def calibrated_logits(self, records: Batch, logits: Logits) -> CalibratedLogits:
        counts = [len(record.texts) for record in records]
        return CalibratedLogits(self.calibrated(logits.emotions), counts)

    def decode(self, records: Batch, logits: Logits, predictions: list[Prediction]) -> None:
        scores = softmax(as_array(self.calibrated(logits.emotions)))
        for prediction, own in zip(predictions, by_record(records, scores), strict=True):
            prediction.emotions = [self.labels[best] for best in own.argmax(-1)]
            prediction.emotion_scores = own
