"""The geometry of the emotion timeline: a lane for each speaker, a track for each emotion.

In the SVG paths, x is the turn's number and y is the track's place in its lane.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from emotrace.labels import NEGATIVE, canonical, ordered
from emotrace.results import AnalyzedTurn


class Track(NamedTuple):
    emotion: str
    turns: list[int]

    @property
    def dots(self) -> str:
        """A path of tiny strokes, which round caps turn into dots: one element for any number."""
        return "".join([f"M{turn} 0v.001" for turn in self.turns])


class Lane(NamedTuple):
    speaker: str
    tracks: list[Track]

    @property
    def line(self) -> str:
        """A path through the speaker's turns in order."""
        points = sorted((x, y) for y, track in enumerate(self.tracks) for x in track.turns)
        return "M" + " ".join([f"{x},{y}" for x, y in points])


def lanes(turns: list[AnalyzedTurn]) -> list[Lane]:
    """One lane for each speaker, in order of appearance."""
    numbers: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, turn in enumerate(turns):
        if turn.speaker is not None and turn.emotion is not None:
            numbers[turn.speaker][turn.emotion].append(number)
    return [
        Lane(speaker, [Track(emotion, felt[emotion]) for emotion in best_first(felt)])
        for speaker, felt in numbers.items()
    ]


def best_first(emotions: Iterable[str]) -> list[str]:
    """Negative emotions last, with neutral just before them, so that a falling line is bad news."""
    return sorted(ordered(emotions), key=lambda label: (is_negative(label), label == "neutral"))


def is_negative(emotion: str) -> bool:
    return canonical(emotion) in NEGATIVE
