"""What the heads know of a turn's surroundings, the same in training and in analysis.

Turns of several conversations lie end to end, each with its position in its own conversation.
No feature depends on a speaker's name.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

ABSENT, OTHER_SPEAKER, SAME_SPEAKER = range(3)
_LENGTH_CLASSES = 10


class Neighbours(NamedTuple):
    """For each chosen turn, a slot for each offset from it."""

    turns: np.ndarray  # the turn in the slot, or the chosen turn itself if the slot is empty
    relations: np.ndarray  # ABSENT, OTHER_SPEAKER or SAME_SPEAKER


def neighbours(
    positions: Sequence[int], speakers: Sequence[str | None], chosen: np.ndarray, offsets: range
) -> Neighbours:
    """A turn without a speaker is prose, and has no neighbour but itself."""
    numbers: dict[str | None, int] = {None: 0}
    who = np.array([numbers.setdefault(speaker, len(numbers)) for speaker in speakers])
    place, own, steps = np.asarray(positions), chosen[:, None], np.array(offsets)
    turns = np.clip(own + steps, 0, len(place) - 1)
    present = (place[turns] - place[own] == steps) & (turns - own == steps)
    present &= (who[own] != 0) | (steps == 0)
    relations = np.where(who[turns] == who[own], SAME_SPEAKER, OTHER_SPEAKER) * present
    return Neighbours(np.where(present, turns, own), relations)


class TurnFacts(NamedTuple):
    position: int
    gap: int  # turns since the speaker last spoke, or 0 if they have not
    emotion: int
    earlier_emotion: int
    changed: int
    length_class: int


class History:
    """Follows one conversation, and states the facts about each turn as it comes."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._numbers: dict[str | None, int] = {label: i for i, label in enumerate(labels)}
        self._latest: dict[str | None, tuple[int, str | None]] = {}
        self.position = 0

    def add(self, speaker: str | None, text: str, emotion: str | None) -> TurnFacts:
        unknown = len(self._numbers)
        position, self.position = self.position, self.position + 1
        last, earlier = self._latest.get(speaker, (position, emotion))
        self._latest[speaker] = position, emotion
        return TurnFacts(
            position,
            position - last,
            self._numbers.get(emotion, unknown),
            self._numbers.get(earlier, unknown),
            int(earlier != emotion),
            min(len(text).bit_length(), _LENGTH_CLASSES - 1),
        )


def feature_sizes(labels: int) -> list[int]:
    """How many values each of `candidates`' features takes. The first two are emotions."""
    return [labels + 1, labels + 1, 3, 3, 2, 4, _LENGTH_CLASSES]


def candidates(
    facts: Sequence[TurnFacts], speakers: Sequence[str | None], flips: np.ndarray, window: int
) -> tuple[Neighbours, np.ndarray]:
    """The last `window` turns up to each flip, and their features [flips, window, 7]."""
    position, gap, emotion, earlier, changed, length = np.array(facts).T
    slots = neighbours(position, speakers, flips, range(1 - window, 1))
    distances = np.arange(window)[::-1]
    zone = np.sign(gap[flips, None] - distances) + 1  # outside it, opening it, or inside it
    turns = slots.turns
    features = (emotion[turns], earlier[turns], slots.relations, zone, changed[turns])
    return slots, np.stack([*features, np.minimum(gap[turns], 3), length[turns]], axis=-1)
