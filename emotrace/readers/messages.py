"""One turn as a value: a chat message, a record, a (speaker, text) pair or a string."""

import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from emotrace.errors import EmotraceError
from emotrace.readers.columns import Columns
from emotrace.readers.layout import Row
from emotrace.readers.rows import plain_cells
from emotrace.readers.tally import Tally
from emotrace.readers.turns import is_missing

REPLY_KEYS = ("replies", "children", "comments")
TELLING_ITEMS = 20

_TOOL_ROLES = {"tool", "function", "function_call", "observation"}
_MODEL_ROLES = {"assistant", "gpt", "model"}
_API_ROLES = {"system", "developer", "user", "human", *_MODEL_ROLES, *_TOOL_ROLES}
# The types of OpenAI's Responses items, and of Anthropic's content blocks, that are not speech.
_TOOL_TYPE = re.compile(
    r"\w*(reasoning|thinking|compaction|tool_use|tool_result|_call|_output|_tools|_reference)"
    r"|mcp_\w+"
)
_MEDIA_KEY = re.compile(r"(?i)attach|photo|image|video|audio|media|sticker|file")
_OUR_KEYS = ("speaker", "time", "text", "emotion", "spans", "triggers")
_FLAT_TYPES = {str, int, float, bool, type(None)}
_DEEPEST_KEY = 3


def rows(items: Iterable[tuple[str, Any]], columns: Columns, tally: Tally) -> Iterator[Row]:
    """A row for each item that someone said, and for each reply that is nested in it."""
    for place, item in items:
        if type(item) is dict and _is_plain(item):
            yield Row(place, item)
        elif isinstance(item, Mapping):
            yield from _message(place, item, columns, tally)
        elif item is not None and _is_text(item):
            yield Row(place, {"text": item})
        elif isinstance(item, list | tuple) and len(item) == 2 and _is_text(item[1]):
            yield Row(place, {"speaker": item[0], "text": item[1]})
        else:
            raise EmotraceError(
                f"{place}: a turn should be a string, a (speaker, text) pair or an object "
                f"with a speaker and a text, not {reprlib.repr(item)}"
            )


def _is_text(value: Any) -> bool:
    return isinstance(value, str) or is_missing(value)


def _is_plain(message: dict[Any, Any]) -> bool:
    """Whether a message is a row already, as most are."""
    is_flat = _FLAT_TYPES.issuperset(map(type, message.values()))
    return is_flat and "speaker" in message and "text" in message and {str} == {*map(type, message)}


def _message(
    place: str, message: Mapping[str, Any], columns: Columns, tally: Tally
) -> Iterator[Row]:
    others = message.get("columns", {}) if "scores" in message and "text" in message else None
    if isinstance(others, dict):  # our own output
        cells = {key: message[key] for key in _OUR_KEYS if key in message}
        yield Row(place, cells, plain_cells(others, others))
        return
    if "speaker" not in message and (reason := _machinery(message)):
        tally.leave_out(reason)
        return
    cells = flattened(message)
    found = columns.find(tuple(cells))
    texts = found.of("text")
    if not texts and any(map(_MEDIA_KEY.search, cells)):
        tally.leave_out("messages with no text")
        return
    replies = []
    for key in [key for key, value in cells.items() if isinstance(value, list)]:
        if key in texts:
            cells[key] = _words(cells[key])
        elif key in REPLY_KEYS and is_spoken_list(cells[key], columns):
            replies += cells[key]
        elif key in found.of("conversation"):
            del cells[key]
        elif key != "spans" and is_spoken_list(cells[key], columns):
            tally.leave_out(f"items under {key!r}", len(cells[key]))
    yield Row(place, cells)
    yield from rows(((f"{place}, reply {at}", r) for at, r in enumerate(replies)), columns, tally)


def flattened(record: Mapping[Any, Any], depth: int = _DEEPEST_KEY) -> dict[str, Any]:
    """A record with the keys of the objects inside it spelled as "author.name"."""
    cells: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict) and depth > 1:
            cells |= {f"{key}.{k}": each for k, each in flattened(value, depth - 1).items()}
        else:
            cells[str(key)] = value
    return cells


def has_text(item: Any, columns: Columns) -> bool:
    return isinstance(item, dict) and bool(columns.find(tuple(flattened(item))).of("text"))


def is_spoken_list(value: Any, columns: Columns) -> bool:
    return isinstance(value, list) and any(has_text(v, columns) for v in value[:TELLING_ITEMS])


def without_instructions(rows: Iterable[Row], roles: list[str], tally: Tally) -> Iterator[Row]:
    """Leave out a "developer" who instructs a model. Among other roles, that is a person."""
    is_prompt = _API_ROLES.issuperset(roles) and (
        not _MODEL_ROLES.isdisjoint(roles) or "developer" not in roles[1:]
    )
    for row in rows:
        if is_prompt and row.cells.get("role") == "developer":
            tally.leave_out("system prompts")
        else:
            yield row


def _machinery(message: Mapping[str, Any]) -> str | None:
    """What a message is, if it is a part of a model's workings and not something said."""
    match message:
        case {"role": str(role), "content": _} | {"from": str(role), "value": _}:
            if role.strip().lower() == "system":
                return "system prompts"
            if role in _TOOL_ROLES:
                return "tool calls and reasoning"
        case {"type": "service", "action": _}:
            return "notices"
    parts = message.get("content", message.get("parts"))
    is_call = bool(message.get("tool_calls") or message.get("function_call")) and not parts
    has_only_tools = isinstance(parts, list) and bool(parts) and all(map(_is_unspoken, parts))
    return "tool calls and reasoning" if is_call or has_only_tools or is_tool(message) else None


def is_tool(item: Any) -> bool:
    return (
        isinstance(item, Mapping)
        and "type" in item
        and bool(_TOOL_TYPE.fullmatch(str(item["type"])))
        and not ("role" in item or "text" in item)
    )


def _is_unspoken(part: Any) -> bool:
    match part:
        case {"thought": True} | {"functionCall": dict()} | {"functionResponse": dict()}:  # Gemini
            return True
    return is_tool(part)


def _part_text(part: dict[str, Any]) -> Any:
    match part:
        case {"thought": True}:
            return ""
        # OpenAI's Assistants, and OpenTelemetry.
        case {"text": {"value": str(text)}} | {"type": "text", "content": str(text)}:
            return text
    return part.get("text") or part.get("refusal") or part.get("transcript") or ""


def _words(parts: list[Any]) -> Any:
    """The words of content that comes in parts. Images and the like have none."""
    texts = [_part_text(part) if isinstance(part, dict) else part for part in parts]
    if not all(isinstance(text, str) for text in texts):
        return parts
    # Bare strings among the parts are pieces of one sentence, around a link or a mention.
    is_inline = len({type(part) for part in parts}) > 1
    return ("" if is_inline else "\n").join(filter(None, texts))
