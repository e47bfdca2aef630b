"""WebVTT and SRT, and YouTube's SBV."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import speakers
from emotrace.readers.cues import Cue, merged
from emotrace.readers.sentences import ends_sentence, is_notice, without_titles
from emotrace.readers.source import Source
from emotrace.readers.speakers import COLON, LABEL
from emotrace.readers.tally import Tally

# Teams does not pad its times: 0:0:3.5.
_CLOCK = r"\d+(?::\d+){1,3}"
_TIMING = re.compile(
    rf"\[?(?P<start>{_CLOCK}(?:[.,]\d+)?)(?:\s*-->\s*|(?<=\.\d{{3}}),){_CLOCK}(?:[.,]\d+)?"
    r"(?:\](?P<text>.*)|\s.*)?"
)
_BROKEN_TIMING = re.compile(r"\d+:[\d:.,]*+\S*+\s*+-+>|\S*+\s*+-->\s*+\d+:")
_NOT_CUES = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?(?:\s([^<>]*+))?>")
_WORD_TIME = re.compile(r"<\d+:[\d:.]+>")
_MARKUP = re.compile(
    r"(?i)</?(?:[bciuv]|font|lang|ruby|rt|span)(?:[\s.][^<>]*+)?>|\{\\[^{}]*+\}|<\d+:[\d:.]+>"
)
_LINE = re.compile(rf"(?P<dash>>>\s*|[-–]\s*(?=\D))?(?:(?P<name>{LABEL}){COLON})?")


class Line(NamedTuple):
    place: str
    time: str | None
    text: str
    opens_cue: bool


def read(source: Source) -> Iterator[Conversation]:
    lines = list(_lines(source))
    above = list(takewhile(lambda line: line.time is None, lines))
    if len(above) < len(lines):
        spoken = without_titles(enumerate(line.text for line in above), source.tally)
        lines[: len(above)] = [above[at] for at, _ in spoken]
    if any(_WORD_TIME.search(line.text) for line in lines):
        lines = list(_without_rolling(lines, source.tally))
    if lines and _has_name_lines(lines):
        lines = [
            line._replace(text=f"<v {line.text}>") if line.opens_cue else line for line in lines
        ]
    has_voices = any(_VOICE.search(line.text) for line in lines)
    return source.whole(merged(_voiced(lines) if has_voices else named(lines)))


def recognises(source: Source) -> bool:
    timings = [at for at, line in enumerate(source.head[:20]) if _TIMING.fullmatch(line)]
    is_timed = bool(timings) and (timings[0] < 2 or len(timings) > 2)
    return source.head[0].startswith("WEBVTT") or is_timed


def _lines(source: Source) -> Iterator[Line]:
    """The lines of cue text, without the header, comments, cue ids and timings."""
    lines = ["", *map(str.strip, source.lines()), ""]
    time, opens_cue, in_comment = None, True, False
    for number in range(1, len(lines) - 1):
        before, line, after = lines[number - 1 : number + 2]
        place = source.place(number)
        if timing := _TIMING.fullmatch(line):
            time, opens_cue, in_comment = timing["start"], True, False
            line = timing["text"] or ""
        elif in_comment or (not before and _NOT_CUES.match(line)):
            source.tally.leave_out("comments", not in_comment and line.startswith("NOTE"))
            in_comment = bool(line)
            continue
        elif not line or (_is_cue_id(line, before) and _TIMING.fullmatch(after)):
            continue
        elif is_notice(line):
            source.tally.leave_out("notices")
            continue
        elif (before.isdigit() and not lines[number - 2]) or (
            (not before or before.isdigit()) and _BROKEN_TIMING.match(line)
        ):
            raise EmotraceError(
                f"{place}: this should be a timing like 00:01:02.500 --> 00:01:04.000"
            )
        if line:
            yield Line(place, time, line, opens_cue)
            opens_cue = False


def _is_cue_id(line: str, before: str) -> bool:
    return line.isdigit() or not (before or ends_sentence(line) or line.count(" ") > 2)


def _without_rolling(lines: list[Line], tally: Tally) -> Iterator[Line]:
    """YouTube's automatic captions show each line again as the next one rolls in."""
    shown = None
    for line in lines:
        plain = _MARKUP.sub("", line.text).strip()
        if plain == shown and not _WORD_TIME.search(line.text):
            tally.leave_out("rolling repeats")
        else:
            yield line
        shown = plain


def _has_name_lines(lines: list[Line]) -> bool:
    """Whether each cue has a name on a line of its own, as in text copied from Teams."""
    firsts = Counter(line.text for line in lines if line.opens_cue)
    are_full_names = len(firsts) > 1 and all(" " in name and not name.isupper() for name in firsts)
    # Of the programs that write cues, only Teams leaves its times unpadded.
    is_teams = any(re.match(r"\d:\d:", line.time or "") for line in lines[:1])
    return (
        (is_teams or are_full_names or len(firsts) < firsts.total())
        and all(
            re.fullmatch(r"[^:<>]*[\w)]", name) and (speakers.is_name(name) or is_teams)
            for name in firsts
        )
        and not lines[-1].opens_cue
        and not any(line.opens_cue and after.opens_cue for line, after in pairwise(lines))
    )


def _voiced(lines: list[Line]) -> Iterator[Cue]:
    """Cues whose speakers are in voice tags: <v Ana>."""
    speaker = None
    for line in lines:
        speaker = None if line.opens_cue else speaker
        untagged, *tagged = _VOICE.split(line.text)
        yield Cue(line.place, Turn(speaker, _plain(untagged), line.time))
        for name, text in zip(tagged[::2], tagged[1::2], strict=True):
            speaker = _plain(name or "") or None
            yield Cue(line.place, Turn(speaker, _plain(text), line.time))


def named(lines: list[Line]) -> Iterator[Cue]:
    """Cues whose speakers, if any, are in the text. A name holds until the next name or dash."""
    starts = [(line, found) for line in lines if (found := _LINE.match(_plain(line.text)))]
    labels = [found["name"] for line, found in starts if line.opens_cue or found["dash"]]
    if len(labels) > 1 and all(labels):
        names = set(labels)
    else:
        names = speakers.among(labels) if speakers.is_dialogue(labels) else set()
    speaker = None
    for line, found in starts:
        if found["name"] in names:
            speaker, text = speakers.unbracketed(found["name"]), found.string[found.end() :]
        elif found["dash"] and (line.opens_cue or speaker is None):
            speaker, text = None, found.string[found.end("dash") :]
        else:
            text = found.string
        yield Cue(line.place, Turn(speaker, text, line.time), opens_turn=bool(found["dash"]))


def _plain(text: str) -> str:
    if "<" not in text and "{" not in text and "&" not in text:
        return text.strip()
    text = _MARKUP.sub("", text)
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text).strip()
