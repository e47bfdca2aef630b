"""The JSON of the segmentation paper: each sentence with its segments."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from emotrace.conversation import Segment
from emotrace.corpora.parsing import parse_each, parse_emotion
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError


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

    return parse_each(path, parse)
