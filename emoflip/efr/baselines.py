"""The rule that every trigger score should be read beside."""

from typing import Any

import torch

from emoflip.efr.objective import Triggers
from emotrace.corpora.counts import skew
from emotrace.corpora.records import Batch
from emotrace.training.objective import CERTAIN, Logits
from emotrace.training.task import Task

_PAPER_WINDOW = 5


class PreviousTurnRule(Task):
    """The turn before the flip is its only trigger."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.objectives = [Triggers(self.summary)]

    def forward(self, records: Batch) -> Logits:
        distances = torch.tensor([d for r in records for d in reversed(range(len(r.texts)))])
        return Logits(triggers=torch.where(distances == 1, CERTAIN, -CERTAIN))

    def training_facts(self) -> dict[str, Any]:
        """Adds why the rule works: the paper's Figure 1 and its Tables 3 and 4."""
        distances = [0] * 10
        for distance, _, label, count in self.summary["trigger_counts"]:
            distances[min(distance, len(distances) - 1)] += label * count
        counts = {
            "all": skew(self.summary),
            "window": skew(self.summary, _PAPER_WINDOW),
            "window_and_zone": skew(self.summary, _PAPER_WINDOW, zone_only=True),
        }
        return super().training_facts() | {"trigger_distances": distances, "skew": counts}
