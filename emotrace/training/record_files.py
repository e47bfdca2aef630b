"""The two papers' file formats, read strictly: an error names the file and the record."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ftfy

from emotrace.conversation import Segment
from emotrace.errors import EmotraceError
from emotrace.labels import canonical
from emotrace.training.records import Record

_TRIGGERS = {"0": 0, "0.0": 0, "1": 1, "1.0": 1, "nan": None, "none": None}


@cache
def repair(text: str) -> str:
    """Mend MELD's Windows-1252 debris, and straighten quotes so that copies of a turn agree."""
    return ftfy.fix_text(text)


def dialogue_key(texts: Sequence[str]) -> str:
    """Names a dialogue by its opening, which all of its prefixes share."""
    opening = "".join(filter(str.isalnum, "".join(texts[:2]).lower()))
    return hashlib.sha256(opening.encode()).hexdigest()[:16]


def parse_emotion(value: Any, labels: Collection[str] | None) -> str:
    if not isinstance(value, str) or (labels is not None and canonical(value) not in labels):
        known = f" (known: {', '.join(labels)})" if labels else ""
        raise EmotraceError(f"unknown label {value!r}{known}")
    return canonical(value)


def parse_trigger(value: Any) -> int | None:
    try:
        return _TRIGGERS[str(value).strip().lower()]
    except KeyError:
        raise EmotraceError(f"a trigger is 0 or 1, not {value!r}") from None


def read_sentences(path: Path, labels: Collection[str] | None) -> list[Record]:
    """Read the JSON of the segmentation corpus, or of its authors' predictions."""

    def parse(key: str, entry: dict[str, Any]) -> Record:
        parts = entry.get("segments", [])
        text = entry.get("full sentence") or " ".join(part["Segment"] for part in parts)
        visible = [i for i, character in enumerate(text) if not character.isspace()]
        pieces = ["".join(part["Segment"].split()) for part in parts]
        if not visible:
            raise EmotraceError("it has neither 'full sentence' nor 'segments'")
        if parts and "".join(pieces) != "".join(text.split()):
            raise EmotraceError("its segments do not add up to its sentence")
        segments, used = [], 0
        for piece, part in zip(pieces, parts, strict=True):
            emotion = parse_emotion(part["Emotion"], labels)
            if piece:
                segments.append(Segment(visible[used], visible[used + len(piece) - 1] + 1, emotion))
                used += len(piece)
        return Record(key, key, [text], [None], segments=[segments] if parts else [])

    return _parse_each(path, parse)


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

    return _parse_each(path, parse)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise EmotraceError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise EmotraceError(f"{path}: not UTF-8 text") from None


def _parse_each(path: Path, parse: Callable[[str, dict[str, Any]], Record]) -> list[Record]:
    try:
        content = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise EmotraceError(f"{path}: not valid JSON: {error}") from None
    if not content or not isinstance(content, dict | list):
        raise EmotraceError(f"{path}: holds no records")
    entries: Iterable = content.items() if isinstance(content, dict) else enumerate(content)
    records = []
    for key, entry in entries:
        try:
            records.append(parse(str(key), entry))
        except EmotraceError as error:
            raise EmotraceError(f"{path}, record {key}: {error}") from None
        except KeyError as error:
            raise EmotraceError(f"{path}, record {key}: it has no {error}") from None
        except (TypeError, AttributeError):
            raise EmotraceError(f"{path}, record {key}: not in this corpus's format") from None
    return records
