"""How badly a conversation went for each of its speakers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from emotrace.labels import is_negative, negative_kind
from emotrace.results import Analysis, AnalyzedTurn, Flip
from emotrace.runtime.probability import DECIMALS

_APOLOGY = re.compile(r"\b(sorry|apolog|regret|unfortunately|maaf|maafi|khed)", re.IGNORECASE)


class Concern(NamedTuple):
    """One speaker in one conversation. `triggers` led to the feeling of their worst turn."""

    conversation: str
    speaker: str | None
    turns: int
    concern: float | None
    first_emotion: str | None
    last_emotion: str | None
    worst_turn: int | None
    triggers: list[int]


def distress(turn: AnalyzedTurn) -> float | None:
    """The probability of a negative emotion, or None if the model gave none."""
    kinds = [
        (kind, score) for label, score in turn.scores.items() if (kind := negative_kind(label))
    ]
    if not kinds:
        return None
    apologises = _APOLOGY.search(turn.text)
    return min(1.0, sum(score for kind, score in kinds if not (apologises and kind == "sadness")))


def concerns(analysis: Analysis) -> list[Concern]:
    """One for each speaker, in order of appearance."""
    numbers = defaultdict(list)
    for number, turn in enumerate(analysis.turns):
        numbers[turn.speaker].append(number)
    flips = {flip.turn: flip for flip in analysis.flips}
    return [_concern(analysis, speaker, own, flips) for speaker, own in numbers.items()]


def highest(analysis: Analysis) -> Concern | None:
    known = (each for each in concerns(analysis) if each.concern is not None)
    return max(known, key=level, default=None)


def ranked(analyses: Iterable[Analysis]) -> list[tuple[int, Concern]]:
    """Each conversation's position and highest concern, the worst first."""
    rows = [(at, worst) for at, each in enumerate(analyses) if (worst := highest(each))]
    return sorted(rows, key=lambda row: -level(row[1]))


def level(concern: Concern) -> float:
    return concern.concern or 0.0


def _concern(
    analysis: Analysis, speaker: str | None, numbers: list[int], flips: dict[int, Flip]
) -> Concern:
    turns = analysis.turns
    emotions = [turns[number].emotion for number in numbers if turns[number].emotion]
    levels = {n: found for n in numbers if (found := distress(turns[n])) is not None}
    negative = (number for number in levels if is_negative(turns[number].emotion))
    worst = max(negative, key=levels.__getitem__, default=None)
    before = [] if worst is None else [flips[n] for n in numbers if n <= worst and n in flips]
    return Concern(
        analysis.id,
        speaker,
        len(numbers),
        round(fmean(levels.values()), DECIMALS) if levels else None,
        emotions[0] if emotions else None,
        emotions[-1] if emotions else None,
        worst,
        [trigger.turn for trigger in before[-1].triggers] if before else [],
    )
