"""Lines of "Name: text", with or without a timestamp."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from emotrace.conversation import Conversation
from emotrace.readers import order, speakers
from emotrace.readers.sentences import is_notice, is_title, without_titles
from emotrace.readers.source import Source
from emotrace.readers.speakers import COLON, LABEL
from emotrace.readers.stamps import STAMP, shape
from emotrace.readers.turns import checked_turn

_TIME = rf"[\[(]?(?P<time>{STAMP})(?: ?(?:-->|[-–]) ?{STAMP})?[\])]?"
_TIMED_OPENINGS = [
    # Zoom's chat, IRC, a time before the name, a time after it, and the rows of a typist's table.
    rf"{_TIME}\s+From\s+(?P<name>{LABEL})(?:\s+[Tt]o\s{LABEL})?{COLON}",
    rf"{_TIME} <[@+ ]?(?P<name>[^\s<>]{{1,40}})>(?: |$)",
    rf"{_TIME}\t(?P<name>[^\t:]{{1,40}})\t",
    rf"{_TIME}:?\s+(?:[-–|]\s+)?(?:\*\*)?(?P<name>{LABEL})(?::\*\*|\*\*:|{COLON})",
    rf"(?P<name>{LABEL})\s*+(?=[\[(]){_TIME}{COLON}",
    rf"(?P<name>[^\t:]{{1,40}})\t{_TIME}\t",
]
_OPENINGS = [
    rf"(?:- )?\*\*(?P<name>{LABEL})(?::\*\*|\*\*:)",
    rf"(?:>> )?(?P<name>{LABEL}){COLON}",
]
# Lists and tables have these too, so they count only where the names come back.
_NAME = r"[^\W\d][^\t:]{0,39}?"
_WEAK_OPENINGS = [
    rf"(?P<name>{_NAME})\t(?![\[(]?\d+:\d\d[\d:]*[\])]?$)",
    rf"(?P<name>{_NAME})(?: [\[(]|  +)(?P<time>\d+:\d\d(?::\d\d)?+)[\])]?+"
    r"\s*+(?![AP]M$|[ap]m$)(?=\S)",
    rf"[\[<](?P<name>{_NAME})[\]>] (?!\d+:\d\d)",
    rf"(?P<name>{_NAME}) [-–—] (?![\[(]?\d+:\d\d)",
    r"(?P<name>[QA])\.\s",
]
# "Ana:5 days?!" has a name only if Ana is known to speak.
_TIGHT_OPENING = rf"(?:{_TIME}\s+(?:[-–|]\s+)?)?(?P<name>{LABEL}):(?!//)"
_LONE_TIME = re.compile(r"[\[(](\d+:\d\d(?::\d\d)?)[\])]|(\d\d:\d\d:\d\d)|(\d\d?:\d\d)")
_IRC_NOTICE = rf"(?:{_TIME} )?(?:===|\*\*\*|-!-|-->|<--) \S.*"
_TELLING_LINES = 100
_CLOCK = re.compile(r"\d:\d\d")


class _Opening(NamedTuple):
    name: str
    time: str | None
    text: str


def read(source: Source) -> Iterator[Conversation]:
    """A line with no name continues the turn above, unless it has a time of its own."""
    lines = [line.rstrip() for line in source.lines()]
    openings = _openings(lines)
    names = _speakers([opening for opening in openings if opening])
    details = _details(lines, openings, names)
    openings[:details] = [None] * details
    named = [at for at, each in enumerate(openings) if each and each.name in names]
    start = named[0] if named else len(lines)
    stamp = re.match(_TIME, lines[start].lstrip()) if named else None
    is_irc = bool(stamp and stamp.string.startswith(" <", stamp.end()))
    turns: list[tuple[int, str | None, str | None, list[str]]] = []
    above, time, has_lone_times = [], None, False
    for at, (line, opening) in enumerate(zip(lines, openings, strict=True)):
        if opening and opening.name in names:
            turns.append((at, opening.name, opening.time or time, [opening.text]))
            time = None
        elif is_notice(line.strip()) or (is_irc and re.fullmatch(_IRC_NOTICE, line)):
            source.tally.leave_out("notices")
        elif (lone := _LONE_TIME.fullmatch(line.strip())) and (
            not turns or (any(turns[-1][-1]) and (has_lone_times or not lone[3]))
        ):
            time, has_lone_times = lone[1] or lone[2] or lone[3], True
        elif stamp and (own := re.match(_TIME, line)) and shape(own[0]) == shape(stamp[0]):
            turns.append((at, None, own["time"], [line[own.end() :].lstrip(" \t-–|")]))
        elif turns:
            turns[-1][-1].append(line)
        else:
            above.append((at, line))
    turns[:0] = [(at, None, None, [line]) for at, line in without_titles(above, source.tally)]
    checked = [
        checked_turn(source.place(at + 1), name, "\n".join(said).strip(), time)
        for at, name, time, said in turns
    ]
    return source.whole(order.of_log(checked, source.tally))


def recognises(source: Source) -> bool:
    lines = [line for line in source.head if not (_LONE_TIME.fullmatch(line) or is_notice(line))]
    labels = [opening and opening.name for opening in _openings(lines)]
    names = speakers.among(labels)
    body = (at for at, line in enumerate(lines) if labels[at] in names or not is_title(line))
    return speakers.is_dialogue(labels[next(body, 0) :] if len(names) > 1 else labels)


def _details(lines: list[str], openings: list[_Opening | None], names: set[str]) -> int:
    """How many lines a block such as "Interviewer: Ana Li" and "Date: 3 May" takes at the top."""
    for at, (line, opening) in enumerate(zip(lines, openings, strict=True)):
        if not line:
            return at if at > 1 and any(openings[at:]) else 0
        said = opening.text if opening and opening.name in names else None
        if not is_title(line) or not (said is None or (" " in said and speakers.is_name(said))):
            break
    return 0


def _speakers(openings: list[_Opening]) -> set[str]:
    """Where most names have a time, or a line to themselves, other labels are text."""
    timed = [opening.name for opening in openings if opening.time]
    if 2 * len(timed) > len(openings):
        return {name for name, count in Counter(timed).items() if speakers.may_sign(name, count)}
    alone = [opening.name for opening in openings if not opening.text]
    names = [opening.name for opening in openings]
    return speakers.among(alone if 3 * len(alone) >= 2 * len(names) else names)


def _openings(lines: Sequence[str]) -> list[_Opening | None]:
    weak = [pattern for pattern in map(re.compile, _WEAK_OPENINGS) if _is_used(pattern, lines)]
    plain = [*weak, *map(re.compile, _OPENINGS)]
    timed: list[re.Pattern[str]] = []
    openings: list[_Opening | None] = []
    tight = {}
    for at, line in enumerate(map(str.lstrip, lines)):
        if not weak and ":" not in line and "：" not in line:
            openings.append(None)
            continue
        has_clock = _CLOCK.search(line, 0, 120)
        if has_clock and not timed:  # these take long to compile
            timed = [re.compile(pattern) for pattern in _TIMED_OPENINGS] + plain
        openings.append(opening := _opening(line, timed if has_clock else plain))
        if not opening:
            tight[at] = _opening(line, [re.compile(_TIGHT_OPENING)])
    counts = Counter(opening.name for opening in tight.values() if opening)
    known = {opening.name for opening in openings if opening}
    tight_names = {name for name in counts if name[-1].isalpha() and speakers.is_name(name)}
    known |= tight_names if sum(counts[name] for name in tight_names) > 1 else set()
    for at, opening in tight.items():
        if opening and opening.name in known:
            openings[at] = opening
    return openings


def _is_used(pattern: re.Pattern[str], lines: Sequence[str]) -> bool:
    top = list(islice(filter(None, lines), _TELLING_LINES))
    labels = [found["name"] for line in top if (found := pattern.match(line))]
    names = speakers.among(labels)
    turns = sum(label in names for label in labels)
    return 1 < len(names) <= 0.75 * turns and 3 * turns >= len(top)


def _opening(line: str, patterns: list[re.Pattern[str]]) -> _Opening | None:
    for pattern in patterns:
        if found := pattern.match(line):
            time = found["time"] if "time" in pattern.groupindex else None
            return _Opening(speakers.unbracketed(found["name"]), time, line[found.end() :].lstrip())
    return None
