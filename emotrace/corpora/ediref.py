"""The JSON of EDiReF (SemEval-2024 Task 10): parallel lists, with an entry for each turn."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from emotrace.corpora.parsing import dialogue_key, parse_each, parse_emotion, repair
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError

_TRIGGERS = {"0": 0, "0.0": 0, "1": 1, "1.0": 1, "nan": None, "none": None}


def parse_trigger(value: Any) -> int | None:
    try:
        return _TRIGGERS[str(value).strip().lower()]
    except KeyError:
        raise EmotraceError(f"a trigger is 0 or 1, not {value!r}") from None


def read_dialogues(path: Path, labels: Collection[str] | None, *, flips: bool) -> list[Record]:
    """Read an EDiReF file, for its triggers if `flips` and for its emotions otherwise."""

    def parse(key: str, entry: dict[str, Any]) -> Record:
        # The test files call their targets "labels", whichever they are.
        target = "labels" if "labels" in entry else "triggers" if flips else "emotions"
        names = ["utterances", "speakers"] + ["emotions"] * flips + [target] * (target in entry)
        for name in names:
            if not isinstance(entry[name], list) or not entry[name]:
                raise EmotraceError(f"{name!r} is not a list with an entry for each turn")
        if len({len(entry[name]) for name in names}) > 1:
            lengths = ", ".join(f"{len(entry[name])} {name}" for name in names)
            raise EmotraceError(f"its lists differ in length: {lengths}")
        if not all(isinstance(text, str) for text in entry["utterances"]):
            raise EmotraceError("an utterance is not text")
        texts = [repair(text) for text in entry["utterances"]]
        emotions = entry.get("emotions" if flips else target, [])
        triggers = entry.get(target, [None] * len(texts)) if flips else []
        return Record(
            id=key,
            dialogue=dialogue_key(texts),
            texts=texts,
            speakers=[str(speaker) for speaker in entry["speakers"]],
            emotions=[parse_emotion(emotion, labels) for emotion in emotions],
            triggers=[parse_trigger(trigger) for trigger in triggers],
        )

    return parse_each(path, parse)
