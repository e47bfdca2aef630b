"""Lines of "Name: text", with or without a timestamp."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from emotrace.conversation import Conversation
from emotrace.readers import speakers
from emotrace.readers.source import Source
from emotrace.readers.speakers import COLON, LABEL
from emotrace.readers.stamps import STAMP
from emotrace.readers.turns import checked_turn

_TIME = rf"[\[(]?(?P<time>{STAMP})(?: ?(?:-->|[-–]) ?{STAMP})?[\])]?"
_OPENINGS = [
    # Zoom's chat, IRC, a time before the name, a time after it, Markdown, and the plain kind.
    rf"{_TIME}\s+From\s+(?P<name>{LABEL})(?:\s+[Tt]o\s{LABEL})?{COLON}",
    rf"{_TIME} <[@+ ]?(?P<name>[^\s<>]{{1,40}})> ",
    rf"{_TIME}\s+(?:[-–|]\s+)?(?P<name>{LABEL}){COLON}",
    rf"(?P<name>{LABEL})\s*+(?=[\[(]){_TIME}{COLON}",
    rf"(?:- )?\*\*(?P<name>{LABEL})(?::\*\*|\*\*:)",
    rf"(?:>> )?(?P<name>{LABEL}){COLON}",
]


class _Opening(NamedTuple):
    name: str
    time: str | None
    text: str


def read(source: Source) -> Iterator[Conversation]:
    """A line with no name continues the turn above. Lines above the first name have no speaker."""
    lines = [line.rstrip() for line in source.lines()]
    openings = [_opening(line) for line in lines]
    names = _speakers([opening for opening in openings if opening])
    turns: list[tuple[str, str | None, str | None, list[str]]] = []
    for number, (line, opening) in enumerate(zip(lines, openings, strict=True), 1):
        if opening and opening.name in names:
            turns.append((source.place(number), opening.name, opening.time, [opening.text]))
        elif turns:
            turns[-1][-1].append(line)
        elif line:
            turns.append((source.place(number), None, None, [line]))
    return source.whole(
        checked_turn(place, name, "\n".join(said).strip(), time)
        for place, name, time, said in turns
    )


def recognises(source: Source) -> bool:
    return speakers.is_dialogue([(found := _opening(line)) and found.name for line in source.head])


def _speakers(openings: list[_Opening]) -> set[str]:
    """Where most names have a time, or a line to themselves, other labels are text."""
    timed = [opening.name for opening in openings if opening.time]
    if 2 * len(timed) > len(openings):
        return set(timed)
    alone = [opening.name for opening in openings if not opening.text]
    names = [opening.name for opening in openings]
    return speakers.among(alone if 3 * len(alone) >= 2 * len(names) else names)


def _opening(line: str) -> _Opening | None:
    line = line.lstrip()
    for pattern in _OPENINGS:
        if found := re.match(pattern, line):
            name = speakers.unbracketed(found["name"])
            return _Opening(name, found.groupdict().get("time"), line[found.end() :])
    return None
