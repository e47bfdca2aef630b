"""Conversations from the files, tables and Python values that people have."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import frames
from emotrace.readers.columns import Columns
from emotrace.readers.detection import READERS, detect, may_be_transcript
from emotrace.readers.source import opened
from emotrace.readers.tally import Tally
from emotrace.readers.values import conversation_from

__all__ = ["FORMATS", "Tally", "conversation_from", "may_be_transcript", "read"]

FORMATS = tuple(READERS)


def read(
    source: Any,
    *,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    strict: bool = False,
    id: str | None = None,
    tally: Tally | None = None,
) -> Iterator[Conversation]:
    """Read conversations lazily from a path, "-" (standard input), a DataFrame or a Dataset.

    `format` is one of `FORMATS`, and is detected by default. `columns` maps any of the roles
    conversation, speaker, text, time, emotion, triggers and spans to the source's own names.
    With `strict`, a label cell that does not parse is an error and not a warning.
    `id` names a conversation that has no id of its own, in place of the file's stem.
    `tally` is filled in with what was read and what was left out.
    Bad input raises an `EmotraceError` that names the file, the line and the cause.
    """
    if format is not None and format not in READERS:
        raise EmotraceError(f"{format!r} is not an input format. Use one of: {', '.join(FORMATS)}")
    if isinstance(source, str | os.PathLike):
        return _read_file(os.fspath(source), format, Columns(columns, strict), id, tally or Tally())
    return frames.read(source, Columns(columns, strict))


def _read_file(
    path: str, format: str | None, columns: Columns, id: str | None, tally: Tally
) -> Iterator[Conversation]:
    with opened(path, columns) as source:
        source.stem = id or source.stem
        format, before = format or detect(source), tally.conversations
        for conversation in READERS[format](source):
            tally.read_as(format)
            tally.conversations += 1
            tally.turns += len(conversation.turns)
            yield conversation
        if tally.conversations == before:
            raise EmotraceError(f"{source.name}: there are no turns in it")
