"""What sets people off, and what wins them back: groups of similar trigger turns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from emotrace.labels import is_negative
from emotrace.results import Analysis, Flip

_GROUPS, _EXAMPLES = 8, 3
_SIMILAR = 0.7


class Example(NamedTuple):
    position: int
    turn: int
    flip: int
    text: str


class TriggerGroup(NamedTuple):
    """Of `turns` similar turns, `flips` triggered a flip."""

    flips: int
    turns: int
    conversations: int
    examples: list[Example]

    @property
    def rate(self) -> float:
        return self.flips / self.turns


class TriggerGroups(NamedTuple):
    negative: list[TriggerGroup]
    recovery: list[TriggerGroup]


def is_souring(flip: Flip) -> bool:
    return is_negative(flip.to_emotion) and not is_negative(flip.from_emotion)


def is_recovery(flip: Flip) -> bool:
    return is_negative(flip.from_emotion) and not is_negative(flip.to_emotion)


def trigger_groups(analyses: Sequence[Analysis]) -> TriggerGroups:
    return TriggerGroups(_groups(analyses, is_souring), _groups(analyses, is_recovery))


def _groups(analyses: Sequence[Analysis], wanted: Callable[[Flip], bool]) -> list[TriggerGroup]:
    found = {
        (at, each.turn): Example(at, each.turn, flip.turn, turn.text)
        for at, analysis in enumerate(analyses)
        for flip in filter(wanted, analysis.flips)
        for each in flip.triggers
        if (turn := analysis.turns[each.turn]).speaker != flip.speaker and turn.vector is not None
    }
    if not found:
        return []
    read = {
        (at, number): turn.vector
        for at, analysis in enumerate(analyses)
        for number, turn in enumerate(analysis.turns)
        if turn.vector is not None
    }
    places, vectors = list(read), np.array(list(read.values()))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    triggers = np.flatnonzero([place in found for place in places])[:2000]
    near = vectors[triggers] @ vectors[triggers].T > _SIMILAR
    groups = []
    while len(groups) < _GROUPS and near.sum(1).max() > 1:
        centre = near.sum(1).argmax()
        members = near[centre].copy()
        near[members] = near[:, members] = False
        examples = [found[places[each]] for each in triggers[members]]
        turns = int((vectors @ vectors[triggers[centre]] > _SIMILAR).sum())
        conversations = len({each.position for each in examples})
        groups.append(TriggerGroup(len(examples), turns, conversations, examples[:_EXAMPLES]))
    return groups
