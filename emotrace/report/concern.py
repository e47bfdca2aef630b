"""How badly a conversation went for each of its speakers."""

import re
from collections import defaultdict
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from emotrace.labels import EMOTIONS, is_negative, negative_kind
from emotrace.results import Analysis, AnalyzedTurn, Flip
from emotrace.runtime.probability import DECIMALS

_APOLOGY = re.compile(r"\b(sorry|apolog|maaf|khed\b|माफ|क्षमा|खेद|सॉरी)", re.IGNORECASE)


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
    if turn.is_given and (turn.emotion in EMOTIONS or is_negative(turn.emotion)):
        return float(is_upset(turn))
    negative = [label for label in turn.scores if is_negative(label)]
    felt = sum((turn.scores[label] for label in negative if not _apologises(turn, label)), 0.0)
    return min(felt, 1.0) if negative else None


def is_upset(turn: AnalyzedTurn) -> bool:
    return is_negative(turn.emotion) and not _apologises(turn, turn.emotion)


def negative_flips(analysis: Analysis) -> list[Flip]:
    return [flip for flip in analysis.flips if is_upset(analysis.turns[flip.turn])]


def recoveries(analysis: Analysis) -> list[Flip]:
    return [
        flip
        for flip in analysis.flips
        if is_upset(analysis.turns[flip.previous_turn]) and not is_negative(flip.to_emotion)
    ]


def concerns(analysis: Analysis) -> list[Concern]:
    """One for each speaker, in order of appearance."""
    numbers = defaultdict(list)
    for number, turn in enumerate(analysis.turns):
        numbers[turn.speaker].append(number)
    flips = {flip.turn: flip for flip in negative_flips(analysis)}
    return [_concern(analysis, speaker, own, flips) for speaker, own in numbers.items()]


def highest(analysis: Analysis) -> Concern | None:
    known = (each for each in concerns(analysis) if each.concern is not None)
    return max(known, key=level, default=None)


def level(concern: Concern) -> float:
    return concern.concern or 0.0


def _concern(
    analysis: Analysis, speaker: str | None, numbers: list[int], flips: dict[int, Flip]
) -> Concern:
    turns = analysis.turns
    emotions = [turns[number].emotion for number in numbers if turns[number].emotion]
    levels = {n: found for n in numbers if (found := distress(turns[n])) is not None}
    worst = max(levels, key=lambda n: (is_upset(turns[n]), levels[n]), default=None)
    # Their upset turns up to the worst, latest first. A flip among them began its mood.
    earlier = [] if worst is None else [n for n in numbers if n <= worst and turns[n].emotion]
    mood = takewhile(lambda number: is_upset(turns[number]), reversed(earlier))
    triggers = next((flips[number].triggers for number in mood if number in flips), [])
    return Concern(
        analysis.id,
        speaker,
        len(numbers),
        round(fmean(levels.values()), DECIMALS) if levels else None,
        emotions[0] if emotions else None,
        emotions[-1] if emotions else None,
        worst,
        [trigger.turn for trigger in triggers],
    )


def _apologises(turn: AnalyzedTurn, label: str | None) -> bool:
    """An apology sounds sad, but is no sign that things went badly for its speaker."""
    return negative_kind(label) == "sadness" and bool(_APOLOGY.search(turn.text))
