"""The labels that may come with a turn: its emotion, its triggers and its spans."""

import json
import re
import reprlib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from emotrace.conversation import Segment, Turn
from emotrace.corpora.markup import parse as parse_markup
from emotrace.errors import EmotraceError
from emotrace.labels import canonical
from emotrace.readers.reading import Reading
from emotrace.readers.turns import is_missing, name

LABELS = ("emotion", "triggers", "spans")

_TURN_NUMBER = re.compile(r"(\d{1,9})(?:\.0)?")
_NOT_INSIDE_A_WORD = r"(?!(?<=\w)\w)"


def annotated(place: str, turn: Turn, number: int, role: str, cell: Any, reading: Reading) -> Turn:
    """Turn `number` of its conversation, with the label in one of its cells."""
    if not cell.strip() if isinstance(cell, str) else is_missing(cell):
        return turn
    try:
        if role == "emotion":
            return turn._replace(emotion=emotion(place, cell))
        if role == "triggers":
            return turn._replace(triggers=_triggers(place, cell, number))
        return turn._replace(segments=_segments(place, cell, turn.text))
    except EmotraceError as error:
        reading.reject(role, error)
        return turn


def emotion(place: str, cell: object) -> str | None:
    return _label(name(place, "emotion", cell))


@lru_cache(maxsize=256)
def _label(spelled: str) -> str | None:
    return canonical(unicodedata.normalize("NFKC", spelled).rstrip(".")) or None


def _triggers(place: str, cell: object, number: int) -> tuple[int, ...]:
    """Turn numbers from "3", "3, 5" or a list, and none from "none" or "[]"."""
    words = re.findall(r"[^][\s,;|]+", str(cell).lower().removeprefix("none"))
    matches = [match for word in words if (match := _TURN_NUMBER.fullmatch(word))]
    if len(matches) < len(words):
        raise EmotraceError(
            f"{place}: triggers should be turn numbers, such as '3 5', not {reprlib.repr(cell)}"
        )
    triggers = tuple(sorted({int(match[1]) for match in matches}))
    if triggers and triggers[-1] > number:
        raise EmotraceError(
            f"{place}: trigger {triggers[-1]} comes after this turn, "
            f"which is turn {number} of its conversation, counting from 0"
        )
    return triggers


def _segments(place: str, cell: Any, text: str) -> tuple[Segment, ...]:
    if isinstance(cell, str) and not re.match(r"\s*\[\s*[]{]", cell):
        return tuple(_marked(place, cell, text))
    try:
        spans = json.loads(cell) if isinstance(cell, str) else cell
        segments = sorted(
            Segment(int(span["start"]), int(span["end"]), emotion(place, span["emotion"]) or "")
            for span in spans
        )
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise EmotraceError(
            f"{place}: spans should be a list of objects with a start, an end and an emotion"
        ) from error
    reached = 0
    for start, end, label in segments:
        if not (label and reached <= start < end <= len(text)):
            raise EmotraceError(
                f"{place}: the span from {start} to {end} has no emotion, overlaps another, "
                f"or lies outside the text's {len(text)} characters"
            )
        reached = end
    return tuple(segments)


def _marked(place: str, markup: str, text: str) -> Iterator[Segment]:
    """Find each stretch of "[joy: I got the job,] but [fear: I'm scared]" in the text."""
    pieces, rest = parse_markup(markup)
    if not pieces:
        raise EmotraceError(
            f"{place}: spans should look like '[joy: I got the job]', not {reprlib.repr(markup)}"
        )
    reached = 0
    for unmarked, label, marked in pieces:
        _, reached = _find(place, unmarked, text, reached)
        start, reached = _find(place, marked, text, reached)
        if start < reached and (felt := emotion(place, label)):
            yield Segment(start, reached, felt)
    _find(place, rest, text, reached)


def _find(place: str, stretch: str, text: str, start: int) -> tuple[int, int]:
    words = r"\s+".join(map(re.escape, stretch.split()))
    found = re.compile(_NOT_INSIDE_A_WORD + words + _NOT_INSIDE_A_WORD).search(text, start)
    if not found:
        raise EmotraceError(
            f"{place}: the spans quote {reprlib.repr(stretch.strip())}, "
            "which is not in the text, or not in this order"
        )
    return found.span()
