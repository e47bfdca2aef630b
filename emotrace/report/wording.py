"""Phrases that the terminal view and the page share."""

from emotrace.readers.tally import counted
from emotrace.results import Analysis, Flip


def size(analysis: Analysis) -> str:
    """Such as "14 turns, 3 speakers, 7 flips". Prose has only turns."""
    turns = counted(len(analysis.turns), "turn")
    speakers = {turn.speaker for turn in analysis.turns} - {None}
    if not speakers:
        return turns
    return f"{turns}, {counted(len(speakers), 'speaker')}, {counted(len(analysis.flips), 'flip')}"


def cause(flip: Flip) -> str:
    """Such as "triggered by turn 3 and this turn"."""
    if not flip.triggers:
        return "no trigger found"
    *others, last = [
        "this turn" if number == flip.turn else f"turn {number}"
        for number in sorted(trigger.turn for trigger in flip.triggers)
    ]
    return f"triggered by {', '.join(others)} and {last}" if others else f"triggered by {last}"
