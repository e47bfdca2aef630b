"""What comes out of an analysis."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(slots=True)
class Span:
    """A stretch of a turn with one emotion: `turn.text[start:end] == text`."""

    start: int
    end: int
    text: str
    emotion: str
    score: float

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(slots=True)
class Trigger:
    """A turn that caused a flip, with the probability that it did."""

    turn: int
    score: float


@dataclass(slots=True)
class Flip:
    """A speaker's change of emotion between `previous_turn` and `turn`.

    `score` is the probability that their emotion really changed.
    """

    turn: int
    previous_turn: int
    speaker: str
    from_emotion: str
    to_emotion: str
    triggers: list[Trigger]
    score: float = 1.0

    def to_dict(self) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "previous_turn": self.previous_turn,
            "speaker": self.speaker,
            "from": self.from_emotion,
            "to": self.to_emotion,
            "score": self.score,
            "triggers": [{"turn": each.turn, "score": each.score} for each in self.triggers],
        }


@dataclass(slots=True)
class AnalyzedTurn:
    """A turn with the probability of each emotion.

    A turn that is empty or unreadable has no emotion, scores, spans or vector. `columns` are the
    input's other columns, and `vector` is the encoder's summary of the text.
    """

    speaker: str | None
    text: str
    emotion: str | None
    scores: dict[str, float]
    spans: list[Span]
    time: str | None = None
    columns: Mapping[str, str] | None = None
    vector: np.ndarray | None = field(default=None, repr=False, compare=False)
    is_given: bool = field(default=False, repr=False, compare=False)  # the emotion is the user's

    @property
    def predicted(self) -> str | None:
        """The model's own answer, even where the emotion was given."""
        if not self.is_given:
            return self.emotion
        return max(self.scores, key=self.scores.__getitem__, default=None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "speaker": self.speaker,
            **({} if self.time is None else {"time": self.time}),
            "text": self.text,
            "emotion": self.emotion,
            "scores": self.scores,
            "spans": [span.to_dict() for span in self.spans],
            **({"columns": dict(self.columns)} if self.columns else {}),
        }


@dataclass(slots=True)
class Analysis:
    """One analysed conversation. Turns are numbered from 0.

    `unreadable_turns` counts those in a language or script that the model does not read.
    """

    id: str
    turns: list[AnalyzedTurn]
    flips: list[Flip]
    unreadable_turns: int = 0

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format jsonl` prints."""
        return {
            "id": self.id,
            "turns": [turn.to_dict() for turn in self.turns],
            "flips": [flip.to_dict() for flip in self.flips],
        }
