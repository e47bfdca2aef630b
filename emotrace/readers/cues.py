"""From the short cues of captions and speech recognisers to turns."""

from collections.abc import Iterable
from typing import NamedTuple

from emotrace.conversation import Turn
from emotrace.readers.formats.prose import ends_sentence
from emotrace.readers.turns import checked_turn

# Automatic captions may have no punctuation at all.
_LONG_SENTENCE_CHARACTERS = 200


class Cue(NamedTuple):
    place: str
    turn: Turn
    opens_turn: bool = False


def merged(cues: Iterable[Cue]) -> list[Turn]:
    """Join consecutive cues of one speaker, and cues of no known speaker into sentences."""
    runs: list[tuple[Cue, list[str]]] = []
    for cue in cues:
        if text := " ".join(cue.turn.text.split()):
            if not runs or _opens_turn(cue, *runs[-1]):
                runs.append((cue, []))
            runs[-1][1].append(text)
    return [
        checked_turn(first.place, first.turn.speaker, " ".join(texts), first.turn.time)
        for first, texts in runs
    ]


def _opens_turn(cue: Cue, first: Cue, texts: list[str]) -> bool:
    if cue.turn.speaker != first.turn.speaker:
        return True
    return cue.turn.speaker is None and (
        cue.opens_turn
        or ends_sentence(texts[-1])
        or sum(map(len, texts)) > _LONG_SENTENCE_CHARACTERS
    )
