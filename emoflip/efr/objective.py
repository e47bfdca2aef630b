"""Learning and decoding triggers."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from emoflip.metrics import TriggerScores
from emotrace.corpora.counts import Summary
from emotrace.corpora.records import Batch, Prediction
from emotrace.runtime.flips import likely_triggers, zone_start
from emotrace.training.objective import (
    CERTAIN,
    TEMPERATURE,
    CalibratedLogits,
    Grid,
    Logits,
    Objective,
    as_array,
    by_record,
)


class Triggers(Objective):
    """Binary cross-entropy over the candidate turns that have a label.

    Args:
        trigger_weight: How much more a trigger counts than another turn.
        zone_mask: Drop predictions outside the Probable Trigger Zone (section 4.3.3).
        at_least_one: Give every flip its likeliest trigger, even one below the threshold.
        weight: Of this loss, beside a model's others.
        threshold: Overrides the threshold that the checkpoint holds.
    """

    kind = "triggers"
    metric = TriggerScores
    grids = (TEMPERATURE, Grid("threshold", np.arange(0.2, 0.81, 0.05).round(2).tolist(), "score"))

    def __init__(
        self,
        summary: Summary,
        trigger_weight: float = 1.0,
        zone_mask: bool = False,
        at_least_one: bool = False,
        threshold: float | None = None,
        weight: float = 1.0,
    ) -> None:
        super().__init__(summary, threshold=0.5)
        self.labels = ["other", "trigger"]
        self.trigger_weight = trigger_weight
        self.zone_mask = zone_mask
        self.at_least_one = at_least_one
        self.threshold = threshold
        self.weight = weight

    def loss(self, records: Batch, logits: Logits) -> Tensor:
        scores = logits.triggers.float()
        labels = [label for r in records for label in r.triggers or [None] * len(r.texts)]
        gold = scores.new_tensor([np.nan if label is None else label for label in labels])
        used = scores.isfinite() & gold.isfinite()
        weights = torch.where(gold[used] > 0, self.trigger_weight, 1.0)
        total = functional.binary_cross_entropy_with_logits(
            scores[used], gold[used], weights, reduction="sum"
        )
        return self.weight * total / weights.sum().clamp(min=1e-6)

    def chances(self, logits: Tensor) -> Tensor:
        return (logits.float() / self.settings["temperature"]).sigmoid()

    def calibrated_logits(self, records: Batch, logits: Logits) -> CalibratedLogits:
        scores = logits.triggers.float().clamp(min=-CERTAIN) / self.settings["temperature"]
        pairs = torch.stack([torch.zeros_like(scores), scores], dim=-1)
        return CalibratedLogits(pairs, [len(record.texts) for record in records])

    def decode(self, records: Batch, logits: Logits, predictions: list[Prediction]) -> None:
        threshold = self.settings["threshold"] if self.threshold is None else self.threshold
        chances = by_record(records, as_array(self.chances(logits.triggers)))
        for record, prediction, own in zip(records, predictions, chances, strict=True):
            if not record.triggers:
                continue
            if self.zone_mask:
                outside = slice(zone_start(record.speakers))
                prediction.masked = int((own[outside] > threshold).sum())
                own[outside] = 0
            chosen = likely_triggers(own, [threshold]) if self.at_least_one else own > threshold
            prediction.triggers = chosen.astype(int).tolist()
            prediction.trigger_scores = own
