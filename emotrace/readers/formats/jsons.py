"""JSON and JSON Lines, as far as their records."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import nesting, records
from emotrace.readers.source import Source

_OPENING = re.compile(r'(\[\s*)*(\{\s*("|\}|$)|\]$|$)|(\[\s*)+"[^"]*"\s*[],]')
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder()


def read(source: Source) -> Iterator[Conversation]:
    @cache
    def document() -> list[records.Record]:
        values = list(_values(source, "".join(source.lines()), 1))
        if len(values) != 1:
            return values
        if isinstance(value := values[0][1], dict):
            value = nesting.as_rows(value, source.reading.columns) or value
        if isinstance(value, list):
            return [(f"{source.name}, item {at}", item) for at, item in enumerate(value)]
        return [(source.name, value)]

    def lines() -> Iterator[records.Record]:
        for number, line in enumerate(source.lines(), 1):
            yield from _values(source, line.rstrip(), number)

    placed = lines if _is_lines(source) else document
    return records.read(source.name, placed, source.stem, source.reading)


def recognises(source: Source) -> bool:
    return bool(_OPENING.match(source.head[0][:10_000]))


def _is_lines(source: Source) -> bool:
    first = source.head[0]
    if len(source.head) == 1 or first.endswith(("[", "{", ",", ":")):
        return False
    try:
        return source.suffix == ".jsonl" or all(_values(source, first, 1))
    except EmotraceError:
        return False


def _values(source: Source, text: str, first_line: int) -> Iterator[tuple[str, Any]]:
    """Each JSON value in the text, with the line on which it starts."""
    line, start, end = first_line, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = source.place(first_line + error.lineno - 1)
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            raise EmotraceError(f"{place}: this is not valid JSON ({cause})") from error
        except RecursionError as error:
            raise EmotraceError(f"{source.place(line)}: the JSON is nested too deeply") from error
        except ValueError as error:
            raise EmotraceError(f"{source.place(line)}: a number is too long") from error
        yield source.place(line), value
