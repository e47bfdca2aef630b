"""Scoring flips, and their triggers beside rules that know only positions."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from benchmarks.outside.corpora import Dialogue
from emoflip.joint.flip_scores import Judged
from emotrace import Analyzer, Flip, Turn
from emotrace.runtime.flips import flip_turns

_FILLERS = ("Mm-hmm, go on.", "Uh, I see.", "Right, okay.", "Hmm, well.", "Oh, um.")
_RULES = {"previous": {1}, "itself": {0}, "both": {0, 1}, "last_three": {0, 1, 2}}
_BINS = 10


class Case(NamedTuple):
    """A dialogue up to a flip, and how many turns before the flip each of its causes lies."""

    turns: Dialogue
    distances: set[int]


def cases(dialogues: list[Dialogue]) -> list[Case]:
    return [
        Case(dialogue[: turn + 1], distances)
        for dialogue in dialogues
        for turn in flip_turns([t.speaker for t in dialogue], [t.emotion for t in dialogue])
        if (distances := {turn - cause for cause in dialogue[turn].triggers or () if cause <= turn})
    ]


def with_fillers(plain: list[Case]) -> list[Case]:
    """Just before each flip, its speaker and then the other say nothing, in their last mood."""
    fillers, padded = cycle(_FILLERS), []
    for (*before, flip), distances in plain:
        moods = {turn.speaker: turn.emotion for turn in before}
        speakers = sorted(moods, key=lambda speaker: speaker != flip.speaker)
        added = [Turn(speaker, next(fillers), emotion=moods[speaker]) for speaker in speakers]
        padded.append(Case([*before, *added, flip], {d and d + len(added) for d in distances}))
    return padded


def last_flips(analyzer: Analyzer, given: list[Case]) -> list[Flip | None]:
    """The flip at each case's last turn, with the emotions given."""
    return [
        next((flip for flip in analysis.flips if flip.turn == len(analysis.turns) - 1), None)
        for analysis in analyzer.analyze_many((case.turns for case in given), given_emotions=True)
    ]


def trigger_f1(given: list[Case], found: Sequence[set[int]]) -> float:
    """Over (flip, turn) pairs."""
    right = sum(len(case.distances & own) for case, own in zip(given, found, strict=True))
    return 2 * right / (sum(len(case.distances) for case in given) + sum(map(len, found)))


def trigger_scores(analyzer: Analyzer, given: list[Case]) -> dict[str, float]:
    found = [
        {flip.turn - each.turn for each in flip.triggers} if flip else set()
        for flip in last_flips(analyzer, given)
    ]
    rules = {
        f"rule_{name}": trigger_f1(given, [rule & set(range(len(c.turns))) for c in given])
        for name, rule in _RULES.items()
    }
    return {
        "f1": trigger_f1(given, found),
        **rules,
        "only_adjacent": sum(own <= {0, 1} for own in found) / len(given),
        "only_adjacent_gold": sum(case.distances <= {0, 1} for case in given) / len(given),
        "flips": len(given),
    }


def flip_scores(judged: Judged) -> dict[str, float]:
    bins = np.minimum(judged.scores * _BINS, _BINS - 1).astype(int)
    gaps = np.bincount(bins, judged.scores - judged.changed)
    return {
        "f1": judged.f1(),
        "calibration_error": np.abs(gaps).sum() / max(1, len(bins)),
        "reported": len(bins),
        "gold": judged.gold,
    }
