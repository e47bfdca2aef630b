"""Flips and the Probable Trigger Zone."""

import math
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

_LEAST_CHANCE = 1e-4


def previous_turns(speakers: Sequence[Hashable]) -> list[int | None]:
    """For each turn, the last earlier turn by the same speaker.

    >>> previous_turns(["Ana", "Ben", "Ana"])
    [None, None, 0]
    """
    latest: dict[Hashable, int] = {}
    previous = []
    for turn, speaker in enumerate(speakers):
        previous.append(latest.get(speaker))
        latest[speaker] = turn
    return previous


def flip_turns(speakers: Sequence[Hashable], emotions: Sequence[str | None]) -> list[int]:
    """The turns whose emotion differs from that of their speaker's previous turn.

    >>> flip_turns(["Ana", "Ben", "Ana", "Ben"], ["joy", "fear", "anger", "fear"])
    [2]
    """
    lasts = enumerate(previous_turns(speakers))
    return [turn for turn, last in lasts if last is not None and emotions[last] != emotions[turn]]


def zone_start(speakers: Sequence[Hashable]) -> int:
    """Where the last turn's zone opens: at its speaker's previous turn, if there is one.

    The zone runs from there to the last turn, both included.
    """
    return previous_turns(speakers)[-1] or 0


def flip_margin(
    before: str, after: str, earlier: Mapping[str, float], later: Mapping[str, float]
) -> float:
    """How clearly both turns' scores prefer their own emotion to the other's.

    >>> flip_margin("joy", "fear", {"joy": 0.75, "fear": 0.25}, {"joy": 0.375, "fear": 0.5})
    0.125
    """
    leads = ((earlier, before, after), (later, after, before))
    return min(scores.get(own, 0) - scores.get(other, 0) for scores, own, other in leads)


def change_log_odds(earlier: Mapping[str, float], later: Mapping[str, float]) -> float:
    """The log odds that two turns differ in emotion, were their scores independent.

    >>> change_log_odds({"joy": 1.0}, {"joy": 0.5, "fear": 0.5})
    0.0
    """
    same = sum(score * later.get(label, 0) for label, score in earlier.items())
    same = min(max(same, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return math.log((1 - same) / same)


def likely_triggers(chances: np.ndarray, thresholds: Sequence[float]) -> np.ndarray:
    """The candidates above the threshold for their distance from the flip, which is the last.

    A flip has a cause, so the likeliest always counts.

    >>> likely_triggers(np.array([0.4, 0.9, 0.4]), [0.3, 0.5])
    array([False,  True,  True])
    """
    least = np.take(thresholds, np.arange(chances.shape[-1])[::-1], mode="clip")
    return (chances > least) | (chances == chances.max(axis=-1, keepdims=True))
