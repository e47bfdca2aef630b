"""Records from JSON or a frame: each a turn, a conversation, or a wrapper around either."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any, NamedTuple

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import messages, nesting, order, rows
from emotrace.readers.columns import Columns
from emotrace.readers.formats import whisper
from emotrace.readers.layout import SAMPLE_ROWS, Layout, Row, choose
from emotrace.readers.reading import Reading
from emotrace.readers.tally import Tally
from emotrace.readers.turns import name

Record = tuple[str, Any]
# Each call starts from the first record.
Records = Callable[[], Iterable[Record]]


class _Wrapper(NamedTuple):
    """What the records around a list of turns say about it."""

    place: str
    id: str
    is_named: bool = False
    columns: Mapping[str, str] = MappingProxyType({})


def read(place: str, records: Records, default_id: str, reading: Reading) -> Iterator[Conversation]:
    """Read records of one kind."""
    # Only files and frames need these, and a typed line is answered sooner without them.
    from emotrace.readers import services
    from emotrace.readers.formats import ediref
    from emotrace.readers.formats.chats import CHATS
    from emotrace.readers.formats.speech import RECOGNISERS

    first = [record for _, record in islice(records(), messages.TELLING_ITEMS)]
    if not first:
        return
    # Whoever names the columns wants them, and not a service's usual ones.
    known = () if reading.columns.named.keys() & {"text", "speaker"} else (*CHATS, *RECOGNISERS)
    if ediref.is_record(first[0]):
        reading.tally.read_as("EDiReF")
        yield from ediref.read(records(), default_id)
    elif service := services.recognised(first, known):
        yield from services.read(service, place, records(), default_id, reading.tally)
    elif any(nesting.holds_turns(record, reading.columns) for record in first):
        for number, (place, record) in enumerate(records(), 1):
            id = default_id if len(first) == 1 else f"{default_id}-{number}"
            yield from _unwrapped(record, _Wrapper(place, id), reading)
    elif all(map(whisper.is_segment, first)):
        segments = {"segments": [record for _, record in records()]}
        yield from _unwrapped(segments, _Wrapper(place, default_id), reading)
    elif not any(messages.has_text(record, reading.columns) for record in first) and (
        inner := nesting.innermost(first[0])
    ):
        raise reading.columns.missing(place, "text", list(messages.flattened(inner)))
    else:
        yield from _table(place, records, default_id, reading)


def turns(place: str, items: list[Any], reading: Reading) -> list[Turn]:
    """The turns of one conversation, in the order given."""
    if not (said := _said(place, items, reading)):
        return []
    return rows.turns(said, _layout(said, _names(said, reading.columns), reading), reading)


def _unwrapped(record: Any, wrapper: _Wrapper, reading: Reading) -> Iterator[Conversation]:
    place, columns = wrapper.place, reading.columns
    if isinstance(record, list):
        if not any(nesting.holds_turns(item, columns) for item in record[:2]):
            yield from _conversations(record, wrapper, reading)
            return
        for at, item in enumerate(record):
            id = wrapper.id if len(record) == 1 else f"{wrapper.id}-{at + 1}"
            inner = _Wrapper(f"{place}, item {at}", id, False, wrapper.columns)
            yield from _unwrapped(item, inner, reading)
    elif not isinstance(record, dict):
        raise _no_conversation(place, record)
    elif whisper.is_record(record):
        reading.tally.read_as("Whisper")
        id = _within(record, wrapper, columns).id
        yield Conversation(id, whisper.turns(place, record, reading.tally))
    elif nesting.is_post(record, columns):
        post = _Wrapper(place, _within(record, wrapper, columns).id, True, wrapper.columns)
        yield from _conversations([record], post, reading)
    elif held := nesting.held(record, columns):
        _add_triggers(record)
        rest = {key: value for key, value in record.items() if key not in held}
        for key, count in nesting.passed_over(rest, columns).items():
            reading.tally.leave_out(f"items under {key!r}", count)
        wrapper = _within(rest, wrapper, columns)
        for key, value in held.items():
            named = _Wrapper(f"{place}, {key!r}", key, True, wrapper.columns)
            yield from _unwrapped(value, wrapper if len(held) == 1 else named, reading)
    elif [] in record.values() and not messages.has_text(record, columns):
        reading.tally.leave_out("conversations with no text")
    elif inner_keys := nesting.innermost(record):
        raise columns.missing(place, "text", list(messages.flattened(inner_keys)))
    else:
        raise _no_conversation(place, record)


def _no_conversation(place: str, record: Any) -> EmotraceError:
    return EmotraceError(
        f"{place}: this should be a conversation with a list of turns or messages, "
        f"like the others, not {reprlib.repr(record)}"
    )


def _within(record: dict[str, Any], wrapper: _Wrapper, columns: Columns) -> _Wrapper:
    """A wrapper with the id and the columns of one more record."""
    cells = messages.flattened(record)
    found = columns.find(tuple(cells))
    keys = [key for key in (*found.of("conversation"), "id", "uuid") if key in cells]
    keys = [key for key in keys if not isinstance(cells[key], list | dict)][:1]
    id = name(wrapper.place, "id", cells[keys[0]]) if keys else ""
    rest = [key for key in cells if key not in keys and key not in found.usual.get("text", ())]
    shared = {**wrapper.columns, **rows.plain_cells(cells, rest)} if rest else wrapper.columns
    return _Wrapper(wrapper.place, id or wrapper.id, wrapper.is_named or bool(id), shared)


def _conversations(items: list[Any], wrapper: _Wrapper, reading: Reading) -> Iterator[Conversation]:
    """A list of turns is one conversation, unless its turns say that they belong to several."""
    place, id, is_named, shared = wrapper
    if not (said := _said(place, items, reading)):
        yield Conversation(id, [])
        return
    names = _names(said, reading.columns)
    found = reading.columns.find(names)
    if not is_named and (found.of("conversation") or found.of("parent")):
        yield from rows.conversations(place, names, lambda _: said, id, reading, is_sparse=True)
    else:
        layout = _layout(said, names, reading)
        said = order.of_rows(said, layout, reading.tally)
        yield Conversation(id, rows.turns(said, layout, reading, shared))


def _table(place: str, records: Records, id: str, reading: Reading) -> Iterator[Conversation]:
    """Read records that are a table's rows, holding no more of them than a table would."""
    sample = islice(messages.rows(records(), reading.columns, Tally()), SAMPLE_ROWS)
    roles = [str(row.cells.get("role")) for row in sample]

    def said(tally: Tally) -> Iterable[Row]:
        found = messages.rows(records(), reading.columns, tally)
        return messages.without_instructions(found, roles, tally) if "developer" in roles else found

    if roles:
        names = _names(said(Tally()), reading.columns)
        yield from rows.conversations(place, names, said, id, reading, is_sparse=True)


def _said(place: str, items: list[Any], reading: Reading) -> list[Row]:
    placed = [(f"{place}, turn {at}", item) for at, item in enumerate(items)]
    said = list(messages.rows(placed, reading.columns, reading.tally))
    if "developer" in (roles := [row.cells.get("role") for row in said]):
        return list(messages.without_instructions(said, list(map(str, roles)), reading.tally))
    return said


def _names(said: Iterable[Row], columns: Columns) -> tuple[str, ...]:
    """Every key that the rows use. Each must have one for its text."""
    kinds: dict[tuple[str, ...], str] = {}
    for row in said:
        kinds.setdefault(tuple(row.cells), row.place)
    for keys, place in kinds.items():
        if not columns.find(keys).of("text"):
            raise columns.missing(place, "text", keys)
    return tuple(dict.fromkeys(key for keys in kinds for key in keys))


def _layout(said: list[Row], names: tuple[str, ...], reading: Reading) -> Layout:
    if (layout := reading.layouts.get(names)) is None:
        layout = choose(said[0].place, names, said[:SAMPLE_ROWS], reading, is_sparse=True)
        if not layout.others or ("speaker" in layout.roles and len(said) > 1):
            reading.layouts[names] = layout
    return layout


def _add_triggers(record: dict[str, Any]) -> None:
    """Put the triggers of our own output's flips on the turns that flip."""
    turns, flips = record.get("turns"), record.get("flips")
    for flip in flips if isinstance(flips, list) and isinstance(turns, list) else ():
        match flip:
            case {"turn": int(at), "triggers": list(triggers)} if turns and 0 <= at < len(turns):
                numbers = [
                    each.get("turn") if isinstance(each, dict) else each for each in triggers
                ]
                if isinstance(turns[at], dict):
                    turns[at]["triggers"] = numbers
