"""Sentences with their segments, and the segmentation paper's JSON of them."""

from collections.abc import Collection, Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from emotrace.conversation import Segment
from emotrace.corpora.parsing import parse_each, parse_emotion
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError


def assemble(pieces: Iterable[tuple[str, str]]) -> tuple[str, tuple[Segment, ...]]:
    """One text from (text, emotion) pieces. Neighbours of one emotion become one segment."""
    texts, segments, start = [], [], 0
    for emotion, run in groupby(pieces, key=lambda piece: piece[1]):
        texts.append(" ".join(text for text, _ in run))
        segments.append(Segment(start, start + len(texts[-1]), emotion))
        start += len(texts[-1]) + 1
    return " ".join(texts), tuple(segments)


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
