"""Transcripts with a timed heading to each passage, as Otter, Teams, Zoom and YouTube give them."""

import re
from collections.abc import Iterator

from emotrace.conversation import Conversation, Turn
from emotrace.readers import speakers
from emotrace.readers.cues import Cue, merged
from emotrace.readers.sentences import is_notice, without_titles
from emotrace.readers.source import Source
from emotrace.readers.speakers import LABEL
from emotrace.readers.stamps import TIME

_STYLES = [
    rf"\[(?P<name>{LABEL})\] {TIME}",
    rf"(?P<name>{LABEL})(?:\s{{2,}}+|\t){TIME}",
    # With so little between them, only its looks tell a name from "See you at 10:30".
    rf"(?P<maybe_name>{LABEL})(?:,| [-–—|])? {TIME}",
    rf"{TIME}\s(?:[-–—|] )?(?P<maybe_name>{LABEL})",
    rf"{TIME}(?::?\s+(?:[-–—|]\s)?(?P<text>.*))?",
]
_PREAMBLE_LINES = 20


def read(source: Source) -> Iterator[Conversation]:
    return source.whole(merged(_cues(source)))


def recognises(source: Source) -> bool:
    style = _style(source)
    headed = [at for at, line in enumerate(source.head) if _heading(style, line)]
    if style == _STYLES[-1]:
        return len(headed) > 1 and 3 * len(headed) >= len(source.head)
    if len(headed) == 1:
        return headed == [0] and 1 < len(source.head) <= 3
    return bool(headed) and headed[0] < _PREAMBLE_LINES and 10 * len(headed) >= len(source.head)


def _style(source: Source) -> str:
    """The style that most lines have. A file keeps to one, so lookalikes of others are text."""
    return max(_STYLES, key=lambda style: sum(bool(_heading(style, line)) for line in source.head))


def _cues(source: Source) -> Iterator[Cue]:
    style = _style(source)
    lines = [line.strip() for line in source.lines()]
    start = next((at for at, line in enumerate(lines) if _heading(style, line)), 0)
    for at, line in without_titles(enumerate(lines[:start]), source.tally):
        yield Cue(source.place(at + 1), Turn(None, line), opens_turn=True)
    speaker = time = None
    for number, line in enumerate(lines[start:], start + 1):
        is_entry = number == start + 1
        if heading := _heading(style, line):
            speaker, time = heading.get("name") or heading.get("maybe_name"), heading["time"]
            line = heading.get("text") or ""
            # Captions count from the start of a recording, and a diary's entries have dates.
            is_entry = is_entry or not re.fullmatch(r"[\d:.,]+", time)
        if is_notice(line):
            source.tally.leave_out("notices")
        elif line or is_entry:
            yield Cue(source.place(number), Turn(speaker, line, time), opens_turn=is_entry)


def _heading(style: str, line: str) -> dict[str, str]:
    parts = found.groupdict() if ":" in line and (found := re.fullmatch(style, line)) else {}
    return {} if "maybe_name" in parts and not speakers.is_name(parts["maybe_name"]) else parts
