"""EDiReF (SemEval-2024 Task 10): parallel lists, often with one record for each flip."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from emotrace.conversation import Conversation, Turn
from emotrace.corpora.ediref import is_record, parse_record
from emotrace.errors import EmotraceError
from emotrace.readers.annotations import emotion
from emotrace.readers.formats import meld
from emotrace.readers.turns import checked_turn, name

__all__ = ["is_record", "read"]


def read(records: Iterable[tuple[str, Any]], default_id: str) -> Iterator[Conversation]:
    """Join the records that are prefixes of one dialogue, keeping the triggers of each flip."""
    dialogues: list[Conversation] = []
    by_opening: defaultdict[object, list[list[Turn]]] = defaultdict(list)
    for place, record in records:
        turns = _turns(place, record)
        alike = by_opening[tuple(turn[:2] for turn in turns[:2])]
        if known := next((each for each in reversed(alike) if _overlap(each, turns)), None):
            known += turns[len(known) :]
            known[len(turns) - 1] = turns[-1]
        else:
            alike.append(turns)
            episode = name(place, "episode", record.get("episode"))
            dialogues.append(Conversation(episode or default_id, turns))
    seen: Counter[str] = Counter()
    for dialogue in dialogues:
        seen[dialogue.id] += 1
        id = dialogue.id if seen[dialogue.id] == 1 else f"{dialogue.id}-{seen[dialogue.id]}"
        turns = [turn._replace(text=meld.repaired(turn.text)) for turn in dialogue.turns]
        yield Conversation(id if len(dialogues) > 1 else default_id, turns)


def _overlap(first: list[Turn], second: list[Turn]) -> bool:
    return all(one[:2] == other[:2] for one, other in zip(first, second, strict=False))


def _turns(place: str, record: Any) -> list[Turn]:
    try:
        utterances, speakers, emotions, flags = parse_record(record)
    except EmotraceError as error:
        raise EmotraceError(f"{place}: {error}") from None
    turns: list[Turn] = []
    for speaker, text, label in zip_longest(speakers, utterances, emotions):
        here = f"{place}, turn {len(turns)}"
        turns.append(checked_turn(here, speaker, text)._replace(emotion=emotion(here, label)))
    if flags:
        triggers = tuple(turn for turn, flag in enumerate(flags) if flag)
        turns[-1] = turns[-1]._replace(triggers=triggers)
    return turns
