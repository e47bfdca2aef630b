"""Everyday text, written and labelled by a language model for this project.

The public corpora are television, Reddit and formulaic sentences. These files add support chats,
meetings and messages, with negations, emoji and polite neutral turns. A line is one turn, made of
`[emotion: stretch]` pieces, and `*` marks the turn's overall emotion where it has several.
"""

import zlib
from pathlib import Path

from datamodules.corpus import Corpus
from datamodules.joins import HINGLISH, assemble
from emotrace.corpora import markup
from emotrace.corpora.parsing import read_text
from emotrace.corpora.records import Record

_VALIDATION_ONE_IN = 12


class EverydayEnglish(Corpus):
    """A twelfth of the sentences and dialogues is for validation. There is no test split."""

    name = "everyday_english"

    def read(self, path: Path) -> list[Record]:
        blocks = read_text(path).strip().split("\n\n" if "dialogues" in path.name else "\n")
        return [_record(f"{path.stem}:{i}", block) for i, block in enumerate(blocks) if block]

    def official(self, split: str) -> list[Record]:
        paths = sorted(Path(__file__).parent.glob(f"{self.name.removeprefix('everyday_')}_*.txt"))
        return [r for path in paths for r in self.read(path) if _split_of(r) == split]


class EverydayHinglish(EverydayEnglish):
    """The same, in romanised Hindi-English."""

    name = "everyday_hinglish"
    connectives = HINGLISH


def _split_of(record: Record) -> str:
    return "train" if zlib.crc32(record.texts[0].encode()) % _VALIDATION_ONE_IN else "val"


def _record(key: str, block: str) -> Record:
    record = Record(key, key, [], [])
    for line in block.strip().split("\n"):
        pieces, _ = markup.parse(line)
        text, segments = assemble((each.text.strip(), each.label.rstrip("*")) for each in pieces)
        record.texts.append(text)
        record.speakers.append(pieces[0].before.strip(": ") or None)
        record.emotions.append(max(pieces, key=lambda each: "*" in each.label).label.rstrip("*"))
        record.segments.append(list(segments))
    return record
