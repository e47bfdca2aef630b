"""Finding the turns in JSON of no known service, however they are wrapped."""

from typing import Any

from emotrace.readers.columns import Columns
from emotrace.readers.formats import whisper
from emotrace.readers.messages import (
    REPLY_KEYS,
    TELLING_ITEMS,
    flattened,
    has_text,
    is_spoken_list,
    is_tool,
)

_LIST_KEYS = (
    *("turns", "messages", "chat_messages", "conversation", "conversations", "dialogue", "dialog"),
    *("chat", "chats", "utterances", "transcript", "contents", "data"),
)
_DEEPEST = 5


def holds_turns(value: Any, columns: Columns) -> bool:
    """Whether a value is a conversation, or several, rather than one turn."""
    if isinstance(value, list):
        return all(isinstance(item, dict | list) for item in value)
    if not isinstance(value, dict):
        return False
    has_replies = any(is_spoken_list(value.get(key), columns) for key in REPLY_KEYS)
    return has_replies or whisper.is_record(value) or bool(held(value, columns))


def is_post(record: dict[str, Any], columns: Columns) -> bool:
    """Whether a record is a message with its replies inside it."""
    return not record.keys().isdisjoint(REPLY_KEYS) and _has_own_text(record, columns)


def held(record: dict[str, Any], columns: Columns, depth: int = _DEEPEST) -> dict[str, Any]:
    """The values of a record that hold turns, by their keys."""
    if isinstance(record.get("turns"), list) and "text" not in record:
        return {"turns": record["turns"]}
    inner = {key: value for key, value in record.items() if isinstance(value, list | dict)}
    if not inner or not depth:
        return {}
    lists = {key.lower(): key for key, value in inner.items() if isinstance(value, list)}
    usual = [lists[key] for key in _LIST_KEYS if key in lists]
    if key := next((key for key in usual if _has_speech(inner[key], columns, depth)), None):
        return {key: inner[key]}
    if _is_turn(record, columns) or is_tool(record):
        return {}
    spoken = {key: value for key, value in inner.items() if _has_speech(value, columns, depth)}
    if _has_own_text(record, columns):  # the rest are its entities, unless people say them
        return {k: v for k, v in spoken.items() if k.lower() in lists and _is_turn(v[0], columns)}
    match record:
        case {"input": list(asked), "output": list(answered)} if spoken:  # OpenAI's Responses
            return {"input": asked + answered}
    return spoken or {key: inner[key] for key in usual[:1]}


def passed_over(record: dict[str, Any], columns: Columns) -> dict[str, int]:
    """How many turns each of a record's lists holds. A recogniser's "words" repeat its turns."""
    lists = {k: v for k, v in record.items() if isinstance(v, list) and v and k != "words"}
    return {key: len(value) for key, value in lists.items() if _is_turn(value[0], columns)}


def as_rows(document: dict[str, Any], columns: Columns) -> list[dict[str, Any]] | None:
    """The rows of a table that is saved by column or by row number, as pandas saves one."""
    values: list[Any] = [
        dict(enumerate(each)) if isinstance(each, list) else each for each in document.values()
    ]
    if not values or not all(isinstance(each, dict) and each for each in values):
        return None
    if any(isinstance(cell, list | dict) for each in values for cell in each.values()):
        return None
    if all(has_text(each, columns) for each in values):
        return values
    is_even = len(values) > 1 and all(each.keys() == values[0].keys() for each in values)
    if is_even and columns.find(tuple(document)).of("text"):
        return [
            {key: each[at] for key, each in zip(document, values, strict=True)} for at in values[0]
        ]
    return None


def innermost(record: Any, depth: int = _DEEPEST) -> dict[str, Any] | None:
    """An object from a record's longest list of objects, which is where turns would be."""
    if not isinstance(record, dict) or not depth:
        return None
    values = flattened(record).values()
    lists = [each for each in values if isinstance(each, list) and each and type(each[0]) is dict]
    first = max(lists, key=len)[0] if lists else None
    return innermost(first, depth - 1) or first


def _has_own_text(record: dict[str, Any], columns: Columns) -> bool:
    return any(isinstance(record[key], str) for key in columns.find(tuple(record)).of("text"))


def _is_turn(record: Any, columns: Columns) -> bool:
    cells = flattened(record) if isinstance(record, dict) else {}
    found = columns.find(tuple(cells))
    says = any(isinstance(cells[key], str) or key not in _LIST_KEYS for key in found.of("text"))
    return says and bool(found.of("speaker"))


def _has_speech(value: Any, columns: Columns, depth: int) -> bool:
    if isinstance(value, dict):
        return whisper.is_record(value) or bool(held(value, columns, depth - 1))
    return isinstance(value, list) and any(
        has_text(item, columns) or (depth > 1 and _has_speech(item, columns, depth - 1))
        for item in value[:TELLING_ITEMS]
    )
