"""The engine that reads a service's JSON from a description of it, written in JMESPath."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from typing import Any

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import cues, order
from emotrace.readers.messages import TELLING_ITEMS
from emotrace.readers.rows import plain_cells
from emotrace.readers.tally import Tally
from emotrace.readers.turns import checked_turn, name, string

Path = str | Callable[[Any], Any]
Names = Mapping[str, str]

_NOTHING = "`null`"


@dataclass(frozen=True, kw_only=True)
class Service:
    """Where a service's JSON keeps things. A bare list of messages is `{"messages": [...]}`."""

    name: str
    # From a record:
    keys: str  # one of these is among its keys, which spares other files the import of JMESPath
    evidence: str  # true only of this service's
    conversations: str = "[@]"
    names: str = _NOTHING  # pairs of a speaker's id and name
    # From a conversation:
    id: str = _NOTHING
    messages: Path = "messages"
    # From a message:
    speaker: str = _NOTHING
    speaker_id: str = _NOTHING
    text: str
    time: str = _NOTHING
    repair: Callable[[str], str] = str  # of any string that the service garbles

    def turns(
        self, place: str, conversation: Any, names: Names, tally: Tally
    ) -> Iterator[tuple[str, list[Turn]]]:
        """The turns of a conversation, and of any threads in it, by what each adds to its id."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Chat(Service):
    """A service whose messages are turns."""

    columns: str = _NOTHING  # from a conversation
    thread: str = _NOTHING
    left_out: Mapping[str, Path] = field(default_factory=dict)  # for each reason, when
    between_parts: str = "\n"
    plain: Callable[[str, Names], str] = lambda text, _: text
    is_ordered: bool = False

    def turns(
        self, place: str, conversation: Any, names: Names, tally: Tally
    ) -> Iterator[tuple[str, list[Turn]]]:
        described = _find(self.columns, conversation) or {}
        columns = plain_cells(described, (key for key in described if described[key] is not None))
        threads: dict[str, list[Turn]] = {}
        for at, message in enumerate(_list(_find(self.messages, conversation))):
            here = f"{place}, message {at}"
            reasons = (reason for reason, when in self.left_out.items() if _find(when, message))
            if reason := next(reasons, None):
                tally.leave_out(reason)
                continue
            parts = (string(here, "text", part) for part in _list(_find(self.text, message)))
            text = self.plain(self.repair(self.between_parts.join(filter(None, parts))), names)
            if not text.strip():
                tally.leave_out("messages with no text")
                continue
            id = name(here, "speaker", _find(self.speaker_id, message))
            speaker = names.get(id) or string(here, "speaker", _find(self.speaker, message)) or id
            time = _find(self.time, message)
            turn = checked_turn(here, self.repair(speaker), text, time, columns or None)
            threads.setdefault(name(here, "thread", _find(self.thread, message)), []).append(turn)
        for thread, turns in threads.items():
            times = () if self.is_ordered else [turn.time or "" for turn in turns]
            yield thread and f"/{thread}", order.by_time(turns, times, tally)


@dataclass(frozen=True, kw_only=True)
class Speech(Service):
    """A speech recogniser. Its `messages` are tracks: lists of words or phrases, in order."""

    channel: str = _NOTHING
    is_punctuation: str = _NOTHING

    def turns(
        self, place: str, conversation: Any, names: Names, tally: Tally
    ) -> Iterator[tuple[str, list[Turn]]]:
        channels: dict[str, list[cues.Cue]] = {}
        for number, track in enumerate(_list(_find(self.messages, conversation))):
            last: list[cues.Cue] = []
            for at, piece in enumerate(_list(track)):
                here = f"{place}, item {at}"
                text = string(here, "text", _find(self.text, piece))
                if last and _find(self.is_punctuation, piece):
                    last[-1] = cues.Cue(
                        here, last[-1].turn._replace(text=last[-1].turn.text + text)
                    )
                    continue
                id = name(here, "speaker", _find(self.speaker_id, piece))
                speaker = names.get(id) or _find(self.speaker, piece)
                channel = string(here, "channel", _find(self.channel, piece)) or str(number)
                last = channels.setdefault(channel, [])
                last.append(
                    cues.Cue(here, checked_turn(here, speaker, text, _find(self.time, piece)))
                )
        yield "", cues.merged(cues.attributed(cues.interleaved(channels), tally))


def recognised(first: list[Any], services: Sequence[Service]) -> Service | None:
    """The service that wrote these records, whether they are its conversations or its messages."""
    records = [record for record in first if isinstance(record, dict)]
    keys = {key for record in records for key in _keys(record)}
    for service in services:
        if not keys.isdisjoint(service.keys.split()) and any(
            _is_evident(service, each) for each in (*records, {"messages": records})
        ):
            return service
    return None


def read(
    service: Service, place: str, records: Iterable[tuple[str, Any]], default_id: str, tally: Tally
) -> Iterator[Conversation]:
    from jmespath.exceptions import JMESPathError

    tally.read_as(service.name)
    records = iter(records)
    first = list(islice(records, TELLING_ITEMS))
    records = chain(first, records)
    if not any(_is_evident(service, record) for _, record in first):
        records = iter([(place, {"messages": [record for _, record in records]})])
    seen: Counter[str] = Counter()
    for place, record in records:
        try:
            pairs = _list(_find(service.names, record))
            names = {
                name(place, "id", id): str(each) for id, each in pairs if id is not None and each
            }
            for each in _list(_find(service.conversations, record)):
                id = name(place, "id", service.repair(str(_find(service.id, each) or default_id)))
                seen[id] += 1
                id = id if seen[id] == 1 else f"{id}-{seen[id]}"
                found = [pair for pair in service.turns(place, each, names, tally) if pair[1]]
                tally.leave_out("conversations with no text", not found)
                yield from (Conversation(id + suffix, turns) for suffix, turns in found)
        except (JMESPathError, TypeError, AttributeError, LookupError) as error:
            raise EmotraceError(f"{place}: this is not as {service.name} writes it") from error


def _keys(record: dict[str, Any]) -> Iterator[str]:
    """A record's keys, and those of its first message."""
    yield from record
    match record:
        case {"messages": [dict(message), *_]}:
            yield from message


def _is_evident(service: Service, record: Any) -> bool:
    from jmespath.exceptions import JMESPathError

    try:
        return bool(_find(service.evidence, record))
    except JMESPathError:
        return False


def _find(path: Path, value: Any) -> Any:
    if path is _NOTHING:
        return None
    return _compiled(path)(value) if isinstance(path, str) else path(value)


@cache
def _compiled(path: str) -> Callable[[Any], Any]:
    import jmespath
    from jmespath.visitor import TreeInterpreter

    # `search` would build an interpreter for every call.
    visit, tree = TreeInterpreter().visit, jmespath.compile(path).parsed
    return lambda value: visit(tree, value)


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
