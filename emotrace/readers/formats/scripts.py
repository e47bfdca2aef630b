"""Screenplays, Fountain, and typed transcripts with each name on a line above its speech."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from emotrace.conversation import Conversation
from emotrace.readers import speakers
from emotrace.readers.sentences import is_notice, without_titles
from emotrace.readers.source import Source
from emotrace.readers.stamps import TIME
from emotrace.readers.turns import checked_turn

_SCENE = re.compile(r"(?:\d+\s+)?(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ]")
_CUE = re.compile(r"@?([^\W\d][\w.'’ -]{0,38}\w|[A-Z])(?:\s*\([^()]*\))*\^?")
_ASIDE = re.compile(r"\([^()]*\)")
_TELLING_LINES = 400


def read(source: Source) -> Iterator[Conversation]:
    lines = [line.strip() for line in source.lines()]
    is_screenplay = _is_screenplay(source, lines)
    cues = _cues(lines, is_screenplay)
    start, time = min(cues, default=len(lines)), None
    turns: list[tuple[int, str | None, str | None, list[str]]] = []
    if not is_screenplay:
        above = without_titles(enumerate(lines[:start]), source.tally)
        turns = [(at, None, None, [line]) for at, line in above]
    is_speaking = False
    for at, line in islice(enumerate(lines), 0 if is_screenplay else start, None):
        if at in cues:
            turns.append((at, cues[at], time, []))
            is_speaking, time = True, None
        elif not line:
            is_speaking = False
        elif is_screenplay and (not is_speaking or _ASIDE.fullmatch(line)):
            source.tally.leave_out("stage directions")
        elif is_notice(line):
            source.tally.leave_out("notices")
        elif (stamp := re.fullmatch(TIME, line)) and at - 1 in cues and any(lines[at + 1 : at + 2]):
            turns[-1] = (*turns[-1][:2], stamp[1], [])
        elif stamp and at + 1 in cues and turns[-1][-1]:
            time = stamp[1]
        else:
            turns[-1][-1].append(line)
    return source.whole(
        checked_turn(source.place(at + 1), name, " ".join(said), time)
        for at, name, time, said in turns
    )


def recognises(source: Source) -> bool:
    lines = [line.strip() for line in islice(source.lines(), _TELLING_LINES)]
    is_screenplay = _is_screenplay(source, lines)
    cues = _cues(lines, is_screenplay)
    counts = Counter(cues.values())
    if is_screenplay or len(counts) < 2:
        return len(counts) > 1
    returning = sum(count for count in counts.values() if count > 1)
    is_dense = 8 * len(cues) >= sum(map(bool, lines))
    return is_dense and 2 * returning >= len(cues) and not any(at + 1 in cues for at in cues)


def _is_screenplay(source: Source, lines: Sequence[str]) -> bool:
    return source.suffix == ".fountain" or any(map(_SCENE.match, lines[:_TELLING_LINES]))


def _cues(lines: Sequence[str], is_screenplay: bool) -> dict[int, str]:
    """The name on each line that has only a name, with speech below it."""
    found = {
        at: cue[1]
        for at, line in enumerate(lines[:-1])
        if len(line) < 60 and lines[at + 1] and (cue := _CUE.fullmatch(line))
    }
    opens_block = {at for at in found if not at or not lines[at - 1]}
    if is_screenplay:
        return {
            at: name
            for at, name in found.items()
            if at in opens_block
            and (name.isupper() or lines[at][0] == "@")
            and not _SCENE.match(name)
        }
    names = {
        at: name for at, name in found.items() if name.count(" ") < 3 and speakers.is_name(name)
    }
    counts = Counter(names.values())
    returning = {at for at, name in names.items() if counts[name] > 1}
    if len(blocks := names.keys() & opens_block) > 1 and 2 * len(blocks & returning) >= len(
        returning
    ):
        return {at: names[at] for at in sorted(blocks)}
    # With no blank lines, a name that is said once looks like a short reply.
    return {
        at: name
        for at, name in names.items()
        if at in returning or (at > 0 and not {at - 1, at + 1} & returning)
    }
