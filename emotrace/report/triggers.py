"""What sets people off, and what wins them back: groups of similar trigger turns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from emotrace.report.concern import negative_flips, recoveries
from emotrace.report.similarity import Embedding, unit
from emotrace.results import Analysis, Flip

_GROUPS, _EXAMPLES = 8, 3
_CANDIDATES = 64
_CLUSTERED = 2_000  # groups are found in a sample of the triggers, and counted over all turns
_NEIGHBOUR, _MEMBER = 0.35, 0.5  # the least cosine with a group's first turn, and with its centre
_CHUNK = 4_096


class Example(NamedTuple):
    """Turn `turn` of the conversation at `position`, which triggered the flip at turn `flip`."""

    position: int
    turn: int
    flip: int
    text: str


class TriggerGroup(NamedTuple):
    """Of `turns` similar turns, `flips` triggered a flip, in so many `conversations`."""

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


def trigger_groups(analyses: Sequence[Analysis]) -> TriggerGroups:
    """Only what someone else said counts, as a flip's own turn is the reaction."""
    kinds = [_triggers(analyses, find) for find in (negative_flips, recoveries)]
    if len(analyses) < 2 or not any(kinds):
        return TriggerGroups([], [])
    turns = _Turns(analyses)
    return TriggerGroups(*(turns.groups(triggers) for triggers in kinds))


def _triggers(
    analyses: Sequence[Analysis], find: Callable[[Analysis], list[Flip]]
) -> list[Example]:
    found = {
        (position, each.turn): Example(position, each.turn, flip.turn, turn.text)
        for position, analysis in enumerate(analyses)
        for flip in reversed(find(analysis))
        for each in flip.triggers
        if (turn := analysis.turns[each.turn]).speaker != flip.speaker and turn.vector is not None
    }
    return list(found.values())


class _Turns:
    """Every distinct text, and how often it was said."""

    def __init__(self, analyses: Sequence[Analysis]) -> None:
        turns = [turn for analysis in analyses for turn in analysis.turns]
        self._vectors = {turn.text: turn.vector for turn in turns if turn.vector is not None}
        self._counts = Counter(turn.text for turn in turns if turn.vector is not None)
        self._embedding = Embedding(list(self._vectors), list(self._vectors.values()))

    def groups(self, triggers: list[Example]) -> list[TriggerGroup]:
        sample = [each.text for each in triggers[:: 1 + len(triggers) // _CLUSTERED]]
        if not sample or not (centres := _centres(self._embedded(sample))):
            return []
        nearest = dict(self._nearest(np.array(centres)))
        sizes, members = Counter[int](), defaultdict(list)
        for text, (centre, _) in nearest.items():
            sizes[centre] += self._counts[text]
        grouped = [each for each in triggers if each.text in nearest]
        for each in sorted(grouped, key=lambda each: -nearest[each.text][1]):
            members[nearest[each.text][0]].append(each)
        groups = [_group(own, sizes[centre]) for centre, own in members.items()]
        # What is said in every conversation comes before some flips by chance.
        chance = len(triggers) / self._counts.total()
        telling = [each for each in groups if each.conversations > 1 and each.rate > chance]
        return nlargest(_GROUPS, telling, key=lambda each: each.flips * each.rate)

    def _embedded(self, texts: list[str]) -> np.ndarray:
        return self._embedding(texts, [self._vectors[text] for text in texts])

    def _nearest(self, centres: np.ndarray) -> Iterator[tuple[str, tuple[int, float]]]:
        """Each text that is near a centre, with the nearest and their cosine."""
        texts = list(self._vectors)
        for start in range(0, len(texts), _CHUNK):
            cosines = self._embedded(texts[start : start + _CHUNK]) @ centres.T
            for row in np.flatnonzero(cosines.max(1) > _MEMBER):
                yield texts[start + row], (int(cosines[row].argmax()), cosines[row].max())


def _centres(points: np.ndarray) -> list[np.ndarray]:
    """Take the point with the most neighbours left, with those neighbours, again and again."""
    near = points @ points.T > _NEIGHBOUR
    counts, centres = near.sum(1), list[np.ndarray]()
    while len(centres) < _CANDIDATES and counts.max() > 1:
        members = np.flatnonzero(near[counts.argmax()])
        centres.append(unit(points[members].mean(0)))
        counts -= near[:, members].sum(1)
        counts[members], near[:, members] = 0, False
    return centres


def _group(triggers: list[Example], turns: int) -> TriggerGroup:
    distinct: dict[str, Example] = {}
    for each in triggers:
        distinct.setdefault(each.text, each)
    conversations = len({each.position for each in triggers})
    return TriggerGroup(len(triggers), turns, conversations, list(distinct.values())[:_EXAMPLES])
