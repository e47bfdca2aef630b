"""Conversations compared by one of the input's other columns."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from emotrace.report.concern import highest, level
from emotrace.report.triggers import is_recovery, is_souring
from emotrace.results import Analysis


class Group(NamedTuple):
    """The conversations with one value. `concern` is the mean of each one's highest."""

    value: str
    positions: list[int]
    turns: int
    concern: float | None
    negative_flips: int
    recoveries: int


def compare(analyses: Sequence[Analysis], column: str) -> list[Group]:
    """A conversation is in the group of each value on its turns, or else in that of ""."""
    members = defaultdict(list)
    for position, analysis in enumerate(analyses):
        values = {(turn.columns or {}).get(column, "").strip() for turn in analysis.turns}
        for value in values - {""} or {""}:
            members[value].append(position)
    worst = [highest(analysis) for analysis in analyses]
    groups = []
    for value, positions in members.items():
        levels = [level(each) for at in positions if (each := worst[at])]
        flips = [flip for at in positions for flip in analyses[at].flips]
        turns = sum(len(analyses[at].turns) for at in positions)
        counts = sum(map(is_souring, flips)), sum(map(is_recovery, flips))
        groups.append(Group(value, positions, turns, fmean(levels) if levels else None, *counts))
    return sorted(groups, key=lambda group: (-(group.concern or 0), group.value))
