"""Conversations from the files, tables and Python values that people have."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import detection, frames, opening, speakers
from emotrace.readers.columns import Columns
from emotrace.readers.exports import is_export, may_be_transcript
from emotrace.readers.frames import is_frame
from emotrace.readers.reading import Reading
from emotrace.readers.tally import Tally
from emotrace.readers.values import conversation_from

__all__ = [
    "FORMATS",
    "Tally",
    "conversation_from",
    "is_export",
    "is_frame",
    "may_be_transcript",
    "read",
]

FORMATS = tuple(detection.MODULES)


def read(
    source: Any,
    *,
    format: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    strict: bool = False,
    id: str | None = None,
    tally: Tally | None = None,
) -> Iterator[Conversation]:
    """Read conversations lazily from a path, "-" (standard input), a DataFrame or a Dataset.

    `format` is one of `FORMATS`, and is detected by default. `columns` maps any of the roles
    conversation, speaker, text, time, emotion, triggers and spans to the source's own names, or to
    "none". With `strict`, a label cell that does not parse is an error and not a warning.
    `id` names a conversation that has no id of its own, in place of the file's stem.
    `tally` is filled in with what was read and what was left out.
    Bad input raises an `EmotraceError` that names the file, the line and the cause.
    """
    if format is not None and format not in FORMATS:
        raise EmotraceError(f"{format!r} is not an input format. Use one of: {', '.join(FORMATS)}")
    reading = Reading(Columns(columns), tally or Tally(), strict)
    if isinstance(source, str | os.PathLike):
        return _read_file(os.fspath(source), format, id, reading)
    conversations = frames.read(source, id or "conversation", reading)
    reading.tally.read_as(type(source).__name__)
    return _counted(conversations, reading.tally)


def _read_file(
    path: str, format: str | None, id: str | None, reading: Reading
) -> Iterator[Conversation]:
    tally, name = reading.tally, path
    before, left_out = tally.conversations, tally.left_out.copy()
    for source in opening.sources(path, id, reading):
        name = source.name
        yield from _counted(detection.read(source, format), tally)
    if tally.conversations == before:
        reasons = ", ".join(tally.left_out - left_out)
        raise EmotraceError(f"{name}: there are no turns in it{reasons and f', only {reasons}'}")


def _counted(conversations: Iterable[Conversation], tally: Tally) -> Iterator[Conversation]:
    for conversation in conversations:
        tally.conversations += 1
        tally.turns += len(conversation.turns)
        if conversation.turns and not any(turn.speaker for turn in conversation.turns):
            tally.note("no speakers, so no flips")
        elif (turns := speakers.spelled_alike(conversation.turns)) is not conversation.turns:
            tally.note("spellings of one name are one speaker")
            conversation = Conversation(conversation.id, turns)
        yield conversation
