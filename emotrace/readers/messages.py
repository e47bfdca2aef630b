"""One turn as a value: a chat message, a record, a (speaker, text) pair or a string."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from emotrace.errors import EmotraceError
from emotrace.readers.columns import Columns
from emotrace.readers.rows import Row

_MACHINERY = ("system", "developer", "tool", "function", "function_call", "observation")
_TOOL_PARTS = ("tool_use", "tool_result", "thinking")


def rows(
    items: Iterable[tuple[str, Any]], columns: Columns, required: Iterable[str] = ()
) -> Iterator[Row]:
    """A row for each item that someone said."""
    for place, item in items:
        match item:
            case str():
                yield Row(place, {"text": item})
            case [speaker, str() | None as text]:
                yield Row(place, {"speaker": speaker, "text": text})
            case Mapping():
                if not _is_machinery(item):
                    columns.require(place, tuple(item), required)
                    yield Row(place, _cells(item, columns), _others(item, columns))
            case _:
                raise EmotraceError(
                    f"{place}: a turn should be a string, a (speaker, text) pair or an object "
                    f"with a speaker and a text, not {reprlib.repr(item)}"
                )


def _is_machinery(message: Mapping[str, Any]) -> bool:
    """Whether this is a system prompt, a tool's call or its result, or a Telegram notice."""
    match message:
        case {"speaker": _}:
            return False
        case {"role": str(role), "content": _} | {"from": str(role), "value": _} if (
            role.strip().lower() in _MACHINERY
        ):
            return True
        case {"type": "service", "action": _}:
            return True
        case {"content": [_, *_] as parts}:
            return all(isinstance(each, dict) and each.get("type") in _TOOL_PARTS for each in parts)
    is_call = message.get("tool_calls") or message.get("function_call")
    return bool(is_call) and not message.get("content")


def _cells(message: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    values = list(message.values())
    found = columns.find(tuple(message))
    cells = {role: values[positions[0]] for role, positions in found.items()}
    speakers = (_speaker(values[at]) for at in found.get("speaker", []))
    cells["speaker"] = next((each for each in speakers if each not in (None, "")), None)
    cells["text"] = _text(cells["text"])
    return cells


def _others(message: Mapping[str, Any], columns: Columns) -> dict[str, str]:
    """The plain values that play no role. Our own output keeps them in an object."""
    if isinstance(ours := message.get("columns"), dict) or "scores" in message:
        return {str(key): str(value) for key, value in (ours or {}).items()}
    used = {positions[0] for positions in columns.find(tuple(message)).values()}
    return {
        str(key): "" if value is None else str(value)
        for at, (key, value) in enumerate(message.items())
        if at not in used and not isinstance(value, dict | list)
    }


def _speaker(value: Any) -> Any:
    if isinstance(value, dict):
        keys = ("name", "display_name", "username", "role", "id")
        return next((value[key] for key in keys if value.get(key)), value)
    return value


def _text(content: Any) -> Any:
    """The words of content that comes in parts. Images and the like have none."""
    if isinstance(content, dict):
        content = content.get("parts", content.get("text", content))
    if not isinstance(content, list):
        return content
    texts = [part.get("text") or "" if isinstance(part, dict) else part for part in content]
    if not all(isinstance(text, str) for text in texts):
        return content
    # Bare strings among the parts are pieces of one sentence, around a link or a mention.
    is_inline = len({type(part) for part in content}) > 1
    return ("" if is_inline else "\n").join(filter(None, texts))
