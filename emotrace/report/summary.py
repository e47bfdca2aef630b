"""What many conversations have in common, and which of them need a look."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import NamedTuple

from emotrace.report.timeline import is_negative
from emotrace.report.wording import counted
from emotrace.results import Analysis, AnalyzedTurn

_SHOWN = 10


class Decline(NamedTuple):
    """How many turns were negative in each half of the conversation at `position`."""

    position: int
    half: int
    early: int
    late: int

    @property
    def severity(self) -> float:
        """The rise in the negative share, shrunk so that two-turn chats do not fill the list."""
        return (self.late - self.early) / (self.half + 2)


def all_turns(analyses: Sequence[Analysis]) -> list[AnalyzedTurn]:
    return [turn for analysis in analyses for turn in analysis.turns]


def emotion_counts(turns: Iterable[AnalyzedTurn]) -> Counter[str]:
    return Counter(turn.emotion for turn in turns if turn.emotion is not None)


def emotions_by_speaker(turns: Iterable[AnalyzedTurn]) -> list[tuple[str, Counter[str]]]:
    """The most talkative speakers, then everyone else as one."""
    felt: dict[str, Counter[str]] = defaultdict(Counter)
    for turn in turns:
        if turn.speaker is not None and turn.emotion is not None:
            felt[turn.speaker][turn.emotion] += 1
    rows = sorted(felt.items(), key=lambda row: -row[1].total())
    if rest := [counts for _, counts in rows[_SHOWN:]]:
        rows[_SHOWN:] = [(counted(len(rest), "other"), sum(rest, Counter[str]()))]
    return rows


def commonest_flips(analyses: Sequence[Analysis]) -> list[tuple[tuple[str, str], int]]:
    flips = (flip for analysis in analyses for flip in analysis.flips)
    return Counter((flip.from_emotion, flip.to_emotion) for flip in flips).most_common(_SHOWN)


def worst_declines(analyses: Sequence[Analysis]) -> list[Decline]:
    declines = []
    for position, analysis in enumerate(analyses):
        negative = [is_negative(turn.emotion) for turn in analysis.turns if turn.emotion]
        if half := len(negative) // 2:
            declines.append(Decline(position, half, sum(negative[:half]), sum(negative[-half:])))
    worse = [decline for decline in declines if decline.severity > 0]
    return nlargest(_SHOWN, worse, key=lambda decline: decline.severity)
