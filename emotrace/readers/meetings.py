"""Transcripts with a heading over each passage, as Otter, Teams, Zoom and YouTube give them."""

import re
from collections.abc import Iterator

from emotrace.conversation import Conversation, Turn
from emotrace.readers import speakers
from emotrace.readers.cues import Cue, merged
from emotrace.readers.source import Source
from emotrace.readers.speakers import LABEL
from emotrace.readers.stamps import STAMP

_HEADINGS = [
    rf"(?P<name>)[\[(]?(?P<time>{STAMP})[\])]?",
    rf"\[(?P<name>{LABEL})\] (?P<time>{STAMP})",
    rf"(?P<name>{LABEL})(?P<gap>\s{{2,}}+|\t|,? | [-–—|] )[\[(]?(?P<time>{STAMP})[\])]?",
    rf"[\[(]?(?P<time>{STAMP})[\])]? (?:[-–—|] )?(?P<name>{LABEL})",
]
_OTTER_FOOTER = "Transcribed by https://otter.ai"


def read(source: Source) -> Iterator[Conversation]:
    return source.whole(merged(_cues(source)))


def recognises(source: Source) -> bool:
    headed = [at for at, line in enumerate(source.head[:-1]) if _heading(line)]
    # Only a name with a time is sure enough to go by a single heading.
    is_sure = len(headed) > 1 or (headed == [0] and bool(source.head[0][0].isalpha()))
    return is_sure and headed[0] < 20 and 10 * len(headed) >= len(source.head)


def _cues(source: Source) -> Iterator[Cue]:
    speaker = time = None
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if heading := _heading(line):
            speaker, time = heading["name"].strip() or None, heading["time"]
        elif line != _OTTER_FOOTER:
            yield Cue(source.place(number), Turn(speaker, line, time))


def _heading(line: str) -> re.Match[str] | None:
    """A match with a name and a time. "See you at 10:30" has neither a name nor a wide gap."""
    for pattern in _HEADINGS:
        if found := re.fullmatch(pattern, line):
            is_set_apart = line[0] == "[" or found.groupdict().get("gap", "")[-2:] in {"  ", "\t"}
            if (
                not found["name"]
                or speakers.is_name(found["name"])
                or (is_set_apart and not line.startswith(f"[{found['time']}"))
            ):
                return found
    return None
