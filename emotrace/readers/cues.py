"""From the short cues of captions and speech recognisers to turns."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from emotrace.conversation import Turn
from emotrace.readers.sentences import ends_sentence
from emotrace.readers.tally import Tally
from emotrace.readers.turns import checked_turn

# Automatic captions may have no punctuation at all.
_LONG_SENTENCE_CHARACTERS = 200
_PAUSE_SECONDS = 2


class Cue(NamedTuple):
    place: str
    turn: Turn
    opens_turn: bool = False


def merged(cues: Iterable[Cue]) -> list[Turn]:
    """Join consecutive cues of one speaker, and cues of no known speaker into sentences."""
    runs: list[tuple[Cue, list[str]]] = []
    is_due = False
    for cue in cues:
        is_due = is_due or cue.opens_turn
        if text := " ".join(cue.turn.text.split()):
            if not runs or _opens_turn(cue, is_due, *runs[-1]):
                runs.append((cue, []))
            runs[-1][1].append(text)
            is_due = False
    return [
        checked_turn(first.place, first.turn.speaker, " ".join(texts), first.turn.time)
        for first, texts in runs
    ]


def _opens_turn(cue: Cue, is_due: bool, first: Cue, texts: list[str]) -> bool:
    if cue.turn.speaker != first.turn.speaker:
        return True
    return cue.turn.speaker is None and (
        is_due or ends_sentence(texts[-1]) or sum(map(len, texts)) > _LONG_SENTENCE_CHARACTERS
    )


def attributed(cues: list[Cue], tally: Tally) -> Iterator[Cue]:
    """Where diarization left a gap, the speaker before it is still talking."""
    speaker = next((cue.turn.speaker for cue in cues if cue.turn.speaker), None)
    for cue in cues:
        if speaker and not cue.turn.speaker and cue.turn.text.strip():
            tally.note("speech with no speaker is joined to its neighbour")
            cue = cue._replace(turn=cue.turn._replace(speaker=speaker))
        speaker = cue.turn.speaker or speaker
        yield cue


def interleaved(channels: Mapping[str, list[Cue]]) -> list[Cue]:
    """The cues of several audio channels, each a speaker, with whole phrases in time order."""
    if len(channels) < 2:
        return next(iter(channels.values()), [])
    phrases: list[tuple[float, list[Cue]]] = []
    for channel, cues in channels.items():
        voices = {cue.turn.speaker for cue in cues} - {None}
        start, is_open = 0.0, False
        for place, turn, _ in cues:
            before = start
            with suppress(ValueError):
                start = float((turn.time or "").removesuffix("s"))
            if not is_open or start - before > _PAUSE_SECONDS:
                phrases.append((start, []))
            speaker = f"channel {channel}" + (f", {turn.speaker}" if len(voices) > 1 else "")
            phrases[-1][1].append(Cue(place, turn._replace(speaker=speaker)))
            is_open = not ends_sentence(turn.text)
    return [cue for _, phrase in sorted(phrases, key=lambda each: each[0]) for cue in phrase]
