"""Records from JSON or a frame, which each hold a turn or each a whole conversation."""

import reprlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import messages, rows
from emotrace.readers.columns import Columns
from emotrace.readers.formats import ediref, whisper
from emotrace.readers.turns import name

Record = tuple[str, Any]

_LIST_KEYS = (
    *("turns", "messages", "chat_messages", "conversation", "conversations", "dialogue", "dialog"),
    *("chat", "chats", "utterances", "transcript", "contents", "data"),
)


def read(
    records: Callable[[], Iterable[Record]],
    default_id: str,
    columns: Columns,
    required: Iterable[str] = ("conversation", "speaker"),
) -> Iterator[Conversation]:
    """Read records of one kind. Each call of `records` starts from the first."""
    first = [record for _, record in islice(records(), 2)]
    if not first:
        return
    if ediref.is_record(first[0]):
        yield from ediref.read(records(), default_id)
    elif _turns(first[0]) is None and not whisper.is_record(first[0]):
        yield from rows.grouped(
            lambda: messages.rows(records(), columns, required), default_id, columns
        )
    else:
        for number, (place, record) in enumerate(records(), 1):
            id = default_id if len(first) == 1 else f"{default_id}-{number}"
            yield _conversation(place, record, _id(place, record, columns) or id, columns)


def unwrapped(place: str, document: Any, columns: Columns) -> list[Record]:
    """The records of a JSON document: itself, its items, or those of a list that it wraps."""
    match _turns(document):
        case [dict(first), *_] as inner:
            if _turns(first) is not None or "conversation" in columns.find(tuple(first)):
                document = inner
    if not isinstance(document, list):
        return [(place, document)]
    if document and whisper.is_segment(document[0]):
        return [(place, {"segments": document})]
    return [(f"{place}, item {number}", item) for number, item in enumerate(document)]


def _turns(record: Any) -> list[Any] | None:
    """The list of turns in a record, if it holds a conversation."""
    if isinstance(record, list):
        return record if all(isinstance(item, dict | list) for item in record) else None
    if isinstance(record, dict):
        lists = {str(key).lower(): each for key, each in record.items() if isinstance(each, list)}
        return next((lists[key] for key in _LIST_KEYS if key in lists), None)
    return None


def _id(place: str, record: Any, columns: Columns) -> str:
    if not isinstance(record, dict):
        return ""
    values = list(record.values())
    found = columns.find(tuple(record)).get("conversation", [])
    named = [values[at] for at in found if not isinstance(values[at], list | dict)]
    return name(place, "id", named[0] if named else record.get("id", record.get("uuid")))


def _conversation(place: str, record: Any, id: str, columns: Columns) -> Conversation:
    if (items := _turns(record)) is not None:
        placed = ((f"{place}, turn {number}", item) for number, item in enumerate(items))
        turns = list(messages.rows(placed, columns, ["speaker"]))
        _add_triggers(record, turns)
        return rows.conversation(id, turns, columns)
    if whisper.is_record(record):
        return Conversation(id, whisper.turns(place, record))
    raise EmotraceError(
        f"{place}: this should be a conversation with a list of turns or messages, "
        f"like those before it, not {reprlib.repr(record)}"
    )


def _add_triggers(record: Any, turns: list[rows.Row]) -> None:
    """Put the triggers of our own output's flips on the turns that flip."""
    flips = record.get("flips") if isinstance(record, dict) else None
    for flip in flips if isinstance(flips, list) else []:
        match flip:
            case {"turn": int(turn), "triggers": list(triggers)} if 0 <= turn < len(turns):
                turns[turn].cells["triggers"] = [
                    each.get("turn") if isinstance(each, dict) else each for each in triggers
                ]
