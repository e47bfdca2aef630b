"""What the memory network has to beat."""

from typing import Any

from torch import nn

from emoflip.erc.objective import Emotions
from emoflip.turns import FrozenTurns
from emotrace.corpora.records import Batch, texts_of
from emotrace.training.objective import CERTAIN, Logits
from emotrace.training.ragged import one_hot
from emotrace.training.task import Task


class AlwaysNeutral(Task):
    """Calls every turn neutral."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.objectives = [Emotions(self.summary)]

    def forward(self, records: Batch) -> Logits:
        neutral = one_hot(["neutral"] * len(texts_of(records)), self.labels, self.device)
        return Logits(emotions=CERTAIN * neutral)


class LinearProbe(FrozenTurns):
    """One linear layer on each turn alone.

    Args:
        rebalance: Weight each class by its count to the power of minus this.
    """

    def __init__(self, rebalance: float = 0.5, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.network = nn.Linear(self.size, len(self.labels))
        self.objectives = [Emotions(self.summary, rebalance)]

    def forward(self, records: Batch) -> Logits:
        return Logits(emotions=self.network(self.turn_vectors(records)))
