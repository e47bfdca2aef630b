"""Flips and the Probable Trigger Zone."""

from collections.abc import Hashable, Sequence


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


def zone_start(speakers: Sequence[Hashable]) -> int:
    """Where the last turn's zone opens: at its speaker's previous turn, if there is one.

    The zone runs from there to the last turn, both included.
    """
    return previous_turns(speakers)[-1] or 0
