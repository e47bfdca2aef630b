"""WebVTT and SRT, and YouTube's SBV."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import speakers
from emotrace.readers.cues import Cue, merged
from emotrace.readers.source import Source
from emotrace.readers.speakers import COLON, LABEL

# Teams does not pad its times: 0:0:3.5.
_CLOCK = r"\d+(?::\d+){1,3}"
_TIMING = re.compile(
    rf"\[?(?P<start>{_CLOCK}(?:[.,]\d+)?)(?:\s*-->\s*|(?<=\.\d{{3}}),){_CLOCK}(?:[.,]\d+)?"
    r"(?:\](?P<text>.*)|\s.*)?"
)
_BROKEN_TIMING = re.compile(r"\d[\d:.,]*+\S*+\s*+-+>|\S*+\s*+-->\s*+\d+:")
_NOT_CUES = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?(?:\s([^<>]*+))?>")
_WORD_TIME = re.compile(r"<\d+:[\d:.]+>")
_MARKUP = re.compile(
    r"(?i)</?(?:[bciuv]|font|lang|ruby|rt|span)(?:[\s.][^<>]*+)?>|\{\\[^{}]*+\}|<\d+:[\d:.]+>"
)
_LINE = re.compile(rf"(?P<dash>>>\s*|[-–]\s*(?=\D))?(?:(?P<name>{LABEL}){COLON})?")


class _Line(NamedTuple):
    place: str
    time: str | None
    text: str
    opens_cue: bool


def read(source: Source) -> Iterator[Conversation]:
    lines = list(_lines(source))
    if any(_WORD_TIME.search(line.text) for line in lines):
        lines = list(_without_rolling(lines))
    if _has_name_lines(lines):
        lines = [
            line._replace(text=f"<v {line.text}>") if line.opens_cue else line for line in lines
        ]
    has_voices = any(_VOICE.search(line.text) for line in lines)
    return source.whole(merged(_voiced(lines) if has_voices else _named(lines)))


def recognises(source: Source) -> bool:
    return source.head[0].startswith("WEBVTT") or any(map(_TIMING.fullmatch, source.head[:2]))


def _lines(source: Source) -> Iterator[_Line]:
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
            in_comment = bool(line)
            continue
        elif (not before or line.isdigit()) and _TIMING.fullmatch(after):
            continue
        elif _BROKEN_TIMING.match(line) or (line and before.isdigit() and not lines[number - 2]):
            raise EmotraceError(
                f"{place}: this should be a timing like 00:01:02.500 --> 00:01:04.000"
            )
        if line:
            yield _Line(place, time, line, opens_cue)
            opens_cue = False


def _without_rolling(lines: list[_Line]) -> Iterator[_Line]:
    """YouTube's automatic captions show each line again as the next one rolls in."""
    shown = None
    for line in lines:
        if line.text != shown:
            yield line
        shown = _MARKUP.sub("", line.text).strip()


def _has_name_lines(lines: list[_Line]) -> bool:
    """Whether each cue has a name on a line of its own, as in text copied from Teams."""
    firsts = [line.text for line in lines if line.opens_cue]
    return (
        len(set(firsts)) < len(firsts)
        and all(re.fullmatch(r"[^:<>]*[\w)]", text) and speakers.is_name(text) for text in firsts)
        and not any(line.opens_cue and after.opens_cue for line, after in pairwise(lines))
    )


def _voiced(lines: list[_Line]) -> Iterator[Cue]:
    """Cues whose speakers are in voice tags: <v Ana>."""
    speaker = None
    for line in lines:
        speaker = None if line.opens_cue else speaker
        untagged, *tagged = _VOICE.split(line.text)
        yield Cue(line.place, Turn(speaker, _plain(untagged), line.time))
        for name, text in zip(tagged[::2], tagged[1::2], strict=True):
            speaker = _plain(name or "") or None
            yield Cue(line.place, Turn(speaker, _plain(text), line.time))


def _named(lines: list[_Line]) -> Iterator[Cue]:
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
    text = _MARKUP.sub("", text)
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text).strip()
