"""What datamodules hand to models, and what models hand back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from emotrace.conversation import Segment
from emotrace.results import Flip, Span


@dataclass
class Record:
    """A sentence or a conversation, with whichever labels its corpus has.

    Each label list is either empty or has one entry a turn. A record with `triggers` ends at a
    flip, and its emotions are inputs rather than targets.
    """

    id: str
    dialogue: str  # records of one dialogue are split, batched and resampled together
    texts: list[str]
    speakers: list[str | None]
    emotions: list[str | None] = field(default_factory=list)
    segments: list[list[Segment]] = field(default_factory=list)
    triggers: list[int | None] = field(default_factory=list)
    corpus: str = ""

    @property
    def target_emotions(self) -> list[str | None]:
        """The emotion to predict at each turn, or None where there is none to learn or score."""
        return self.emotions if self.emotions and not self.triggers else [None] * len(self.texts)

    def _cut(self, name: str, turns: slice) -> Self:
        lists = {key: each[turns] for key, each in vars(self).items() if isinstance(each, list)}
        return replace(self, id=f"{self.id}:{name}", **lists)  # type: ignore[arg-type]

    def chunks(self, size: int) -> list[Self]:
        """Disjoint pieces of at most this many turns."""
        return [self._cut(str(at), slice(at, at + size)) for at in range(0, len(self.texts), size)]

    def flip_at(self, turn: int, distances: Collection[int]) -> Self:
        """One of this dialogue's flips, whose triggers lie so many turns before it."""
        triggers: list[int | None] = [int(back in distances) for back in range(turn, -1, -1)]
        return replace(self._cut(f"flip-{turn}", slice(turn + 1)), segments=[], triggers=triggers)

    def unlabelled(self) -> Self:
        """All that a model may see when it predicts."""
        given = self.emotions if self.triggers else []
        return replace(self, emotions=given, segments=[], triggers=[None] * len(self.triggers))


Batch = Sequence[Record]


def texts_of(records: Batch) -> list[str]:
    return [text for record in records for text in record.texts]


@dataclass
class Prediction:
    """A model's answer for one record. Each list is either empty or has one entry a turn."""

    spans: list[list[Span]] = field(default_factory=list)
    emotions: list[str] = field(default_factory=list)
    emotion_scores: np.ndarray | None = None  # [turns, labels]
    triggers: list[int] = field(default_factory=list)
    trigger_scores: np.ndarray | None = None  # [turns]
    flips: list[Flip] = field(default_factory=list)  # one for each that was reported
    masked: int = 0  # triggers that were predicted outside the zone, and so dropped


Pair = tuple[Record, Prediction]
