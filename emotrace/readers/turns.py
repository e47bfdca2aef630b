"""The checks that every turn passes, whatever it was read from.

A `place` is how a message begins, such as "chat.csv, line 3".
"""

import re
import reprlib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from numbers import Real

from emotrace.conversation import MAX_TURN_CHARACTERS, Turn
from emotrace.errors import EmotraceError

NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def checked_turn(
    place: str,
    speaker: object,
    text: object,
    time: object = None,
    columns: Mapping[str, str] | None = None,
) -> Turn:
    """A turn with its text exactly as given, and a blank speaker or time as None."""
    said = string(place, "text", text)
    if len(said) > MAX_TURN_CHARACTERS:
        raise EmotraceError(
            f"{place}: the turn is too long: it has {len(said):,} characters, "
            f"and the limit is {MAX_TURN_CHARACTERS:,}"
        )
    when = time is not None and string(place, "time", time).strip()
    who = speaker is not None and name(place, "speaker", speaker)
    return Turn(who or None, said, when or None, None, None, None, columns)


def name(place: str, role: str, value: object) -> str:
    """A name, spelled so that stray spaces or decomposed accents do not make it a second one."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return _normalised(string(place, role, value))


@lru_cache(maxsize=1024)
def _normalised(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def string(place: str, role: str, value: object) -> str:
    """A cell as a string. A missing one is empty."""
    if isinstance(value, str):
        if ("\0" in value or not value.isascii()) and (found := NOT_TEXT.search(value)):
            fault = "a NUL" if found[0] == "\0" else f"a lone surrogate ({found[0]!a})"
            raise EmotraceError(f"{place}: the {role} holds {fault}, which is not a character")
        return value
    if is_missing(value):
        return ""
    if isinstance(value, Real):
        return str(value)
    raise EmotraceError(f"{place}: the {role} should be a string, not {reprlib.repr(value)}")


def is_missing(value: object) -> bool:
    """Whether a value is None, NaN, or one of pandas' own kinds of missing."""
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")
