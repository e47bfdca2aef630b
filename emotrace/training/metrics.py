"""What the metrics of the three tasks have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

import torch
from torch import Tensor
from torchmetrics import Metric

from emotrace.corpora.records import Batch, Pair, Prediction, Record


class Judgement(NamedTuple):
    """One labelled segment or turn, beside what was predicted for it."""

    record: str
    text: str
    gold: str
    predicted: str
    confidence: float


class RecordMetric(Metric):
    """A metric over (record, prediction) pairs, whose states are all sums."""

    headline: ClassVar[tuple[str, ...]]
    """The scores whose mean chooses between checkpoints."""

    higher_is_better: bool | None = True
    full_state_update = False

    @staticmethod
    @abstractmethod
    def applies(record: Record) -> bool:
        """Whether the record has the labels that this metric needs."""

    @staticmethod
    @abstractmethod
    def judge(record: Record, prediction: Prediction) -> list[Judgement]: ...

    @classmethod
    def suited_to(cls, records: Batch, **settings: Any) -> Self:
        """An empty metric with room for the records' labels."""
        return cls(**settings)

    @classmethod
    def score(cls, pairs: Sequence[Pair]) -> dict[str, float]:
        """Score pairs that are all at hand, in this process alone."""
        metric = cls.suited_to([record for record, _ in pairs], sync_on_compute=False)
        metric.update(pairs)
        return metric.scores()

    def scores(self) -> dict[str, float]:
        return {name: float(value) for name, value in self.compute().items()}

    @classmethod
    def headline_score(cls, scores: dict[str, float]) -> float:
        return sum(scores[name] for name in cls.headline) / len(cls.headline)

    @classmethod
    def judge_all(cls, pairs: Sequence[Pair]) -> list[Judgement]:
        return [judgement for pair in pairs for judgement in cls.judge(*pair)]


class Subset(NamedTuple):
    """The records of one corpus that one metric applies to."""

    prefix: str  # of its scores' names; empty when there is no other subset
    corpus: str
    metric: RecordMetric

    def select(self, pairs: Sequence[Pair]) -> list[Pair]:
        return [p for p in pairs if p[0].corpus == self.corpus and self.metric.applies(p[0])]

    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        return self.metric.judge_all(self.select(pairs))


def ratio(part: Tensor, whole: Tensor) -> Tensor:
    return torch.where(whole > 0, part / whole, 0.0)
