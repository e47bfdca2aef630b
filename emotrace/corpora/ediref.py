"""The JSON of EDiReF (SemEval-2024 Task 10): parallel lists, with an entry for each turn."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from emotrace.corpora.parsing import dialogue_key, parse_each, parse_emotion, repair
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError

_LISTS = ("utterances", "speakers", "emotions", "triggers", "labels")
_TRIGGERS = {"0": 0, "0.0": 0, "false": 0, "1": 1, "1.0": 1, "true": 1}
_TRIGGERS_MISSING = ("", "nan", "none")


class Lists(NamedTuple):
    """A record's entries for each turn. A list of labels is empty if the record has none."""

    utterances: list[Any]
    speakers: list[Any]
    emotions: list[Any]
    triggers: list[int | None]


def is_record(entry: Any) -> bool:
    match entry:
        case {"speakers": list(), "utterances": list(utterances)}:
            return not any(isinstance(each, dict) for each in utterances)
    return False


def parse_record(entry: Any) -> Lists:
    if not is_record(entry):
        raise EmotraceError("an EDiReF record needs lists of speakers and utterances")
    lists = {key: entry[key] for key in _LISTS if entry.get(key) is not None}
    count = len(lists["utterances"])
    for key, values in lists.items():
        if not isinstance(values, list):
            raise EmotraceError(f"{key!r} is not a list with an entry for each turn")
        if len(values) != count:
            raise EmotraceError(f"there are {count} utterances but {len(values)} {key}")
    if "labels" in lists:  # the test files' name for whichever list is to be predicted
        lists.setdefault("triggers" if "emotions" in lists else "emotions", lists["labels"])
    triggers = [parse_trigger(each) for each in lists.get("triggers", [])]
    return Lists(lists["utterances"], lists["speakers"], lists.get("emotions", []), triggers)


def parse_trigger(value: Any) -> int | None:
    spelling = str(value).strip().lower()
    if spelling not in _TRIGGERS and spelling not in _TRIGGERS_MISSING:
        raise EmotraceError(f"a trigger is 0 or 1, not {value!r}")
    return _TRIGGERS.get(spelling)


def read_dialogues(path: Path, labels: Collection[str] | None, *, flips: bool) -> list[Record]:
    """Read an EDiReF file, for its triggers if `flips` and for its emotions otherwise."""

    def parse(key: str, entry: dict[str, Any]) -> Record:
        utterances, speakers, emotions, triggers = parse_record(entry)
        if not utterances or not all(isinstance(text, str) for text in utterances):
            raise EmotraceError("its utterances are not one or more texts")
        if flips and not emotions:
            raise EmotraceError("it has no 'emotions'")
        texts = [repair(text) for text in utterances]
        return Record(
            id=key,
            dialogue=dialogue_key(texts),
            texts=texts,
            speakers=[str(speaker) for speaker in speakers],
            emotions=[parse_emotion(emotion, labels) for emotion in emotions],
            triggers=(triggers or [None] * len(texts)) if flips else [],
        )

    return parse_each(path, parse)
