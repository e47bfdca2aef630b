"""Conversations from the files, tables and Python values that people have."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import frames
from emotrace.readers.columns import Columns
from emotrace.readers.detection import READERS, detect
from emotrace.readers.source import opened
from emotrace.readers.values import conversation_from

__all__ = ["FORMATS", "conversation_from", "read"]

FORMATS = tuple(READERS)


def read(
    source: Any,
    *,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    strict: bool = False,
) -> Iterator[Conversation]:
    """Read conversations lazily from a path, "-" (standard input), a DataFrame or a Dataset.

    `format` is one of `FORMATS`, and is detected by default. `columns` maps any of the roles
    conversation, speaker, text, time, emotion, triggers and spans to the source's own names.
    With `strict`, a label cell that does not parse is an error and not a warning.
    Bad input raises an `EmotraceError` that names the file, the line and the cause.
    """
    if format is not None and format not in READERS:
        raise EmotraceError(f"{format!r} is not an input format. Use one of: {', '.join(FORMATS)}")
    if isinstance(source, str | os.PathLike):
        return _read_file(os.fspath(source), format, Columns(columns, strict))
    return frames.read(source, Columns(columns, strict))


def _read_file(path: str, format: str | None, columns: Columns) -> Iterator[Conversation]:
    with opened(path, columns) as source:
        conversations = READERS[format or detect(source)](source)
        if (first := next(conversations, None)) is None:
            raise EmotraceError(f"{source.name}: there are no turns in it")
        yield first
        yield from conversations
