"""Conversations compared by one of the input's other columns."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.report.concern import highest, level, negative_flips, recoveries
from emotrace.results import Analysis, AnalyzedTurn


class Group(NamedTuple):
    """The conversations with one value. `concern` is the mean of each one's highest."""

    value: str
    positions: list[int]
    turns: int
    concern: float | None
    negative_flips: int
    recoveries: int


def values(turns: Iterable[AnalyzedTurn], column: str) -> list[str]:
    """What the turns hold in a column, each value once whatever its letter case."""
    found: dict[str, str] = {}
    for turn in turns:
        if value := _cell(turn.columns or {}, column).strip():
            found.setdefault(value.casefold(), value)
    return list(found.values())


def _cell(cells: Mapping[str, str], column: str) -> str:
    """One file may call a column "Agent", and the next "agent"."""
    if column in cells:
        return cells[column]
    return next((cell for name, cell in cells.items() if name.casefold() == column.casefold()), "")


def column_named(name: str, conversations: Iterable[Conversation]) -> str:
    """The input's own spelling of a column."""
    known = {c: None for each in conversations for turn in each.turns for c in turn.columns or ()}
    matches = [column for column in known if column.casefold() == name.strip().casefold()]
    if not matches:
        raise EmotraceError(
            f"there is no column {name!r} to compare by. Besides those that are read as the text, "
            f"the speaker and so on, the input has: {', '.join(list(known)[:20]) or 'none'}"
        )
    return name if name in matches else matches[0]


def compare(analyses: Sequence[Analysis], column: str) -> list[Group]:
    """A conversation is in the group of each value on its turns, or else in that of ""."""
    members = defaultdict(list)
    spellings: dict[str, str] = {}
    for position, analysis in enumerate(analyses):
        for value in values(analysis.turns, column) or [""]:
            members[spellings.setdefault(value.casefold(), value)].append(position)
    worst = [highest(analysis) for analysis in analyses]
    groups = []
    for value, positions in members.items():
        levels = [level(each) for at in positions if (each := worst[at])]
        own = [analyses[at] for at in positions]
        turns = sum(len(each.turns) for each in own)
        counts = [sum(len(find(each)) for each in own) for find in (negative_flips, recoveries)]
        groups.append(Group(value, positions, turns, fmean(levels) if levels else None, *counts))
    return sorted(groups, key=lambda group: (-(group.concern or 0), group.value))
