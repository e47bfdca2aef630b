"""The contract between a network and a kind of label."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

import numpy as np
import torch
from torch import Tensor

from emotrace.corpora.counts import Summary
from emotrace.corpora.records import Batch, Prediction
from emotrace.runtime.tokens import Tokens
from emotrace.training.metrics import RecordMetric

CERTAIN = 20.0
"""The logit with which a rule states its answer."""


def _nothing() -> Tensor:
    return torch.empty(0)


@dataclass
class Logits:
    """A network's output for a batch, with all turns, or all their tokens, laid end to end."""

    tokens: list[Tokens] = field(default_factory=list)
    token_emotions: Tensor = field(default_factory=_nothing)  # [tokens, labels]
    boundaries: Tensor = field(default_factory=_nothing)  # [tokens]
    emotions: Tensor = field(default_factory=_nothing)  # [turns, labels]
    triggers: Tensor = field(default_factory=_nothing)  # [turns]; -inf where not a candidate


class CalibratedLogits(NamedTuple):
    """A model's calibrated logits for each thing that it labels, as a student learns them."""

    logits: Tensor  # [things, labels]
    counts: list[int]  # how many of the things are each record's


class Grid(NamedTuple):
    """A decoding setting to choose on validation data, for the best score or truest probability."""

    name: str
    values: list[float]
    aim: Literal["score", "probability"]


TEMPERATURE = Grid("temperature", np.geomspace(0.5, 4, 22).round(3).tolist(), "probability")


class Objective(ABC):
    """How one kind of label is learnt, decoded and scored, whatever network gives the logits."""

    kind: ClassVar[str]
    metric: ClassVar[type[RecordMetric]]
    grids: ClassVar[tuple[Grid, ...]]

    def __init__(self, summary: Summary, **settings: float) -> None:
        self.labels = summary["labels"]
        self.settings = {"temperature": 1.0, **settings}

    @abstractmethod
    def loss(self, records: Batch, logits: Logits) -> Tensor:
        """The mean loss over whatever the records label. Zero if they label nothing."""

    @abstractmethod
    def calibrated_logits(self, records: Batch, logits: Logits) -> CalibratedLogits: ...

    @abstractmethod
    def decode(self, records: Batch, logits: Logits, predictions: list[Prediction]) -> None:
        """Fill in this objective's part of each record's prediction."""


def as_array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().float().cpu().numpy()


def by_record(records: Batch, rows: np.ndarray) -> list[np.ndarray]:
    """Split rows that are one a turn."""
    return np.split(rows, np.cumsum([len(record.texts) for record in records])[:-1])


def mean_of(losses: Tensor) -> Tensor:
    return losses.sum() / max(1, losses.numel())
