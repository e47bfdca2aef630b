"""Everyday text, written and labelled by a language model for this project.

The public corpora are television, Reddit and formulaic sentences. These files add support chats,
meetings and messages, with negations, emoji and polite neutral turns. A line is one turn, made of
`[emotion: stretch]` pieces, and `*` marks the turn's overall emotion where it has several. After a
flip, `<- 3 0` says that its causes are the turn three before it and the turn itself.
"""

from collections.abc import Iterator
from pathlib import Path

from datamodules.corpus import Corpus
from datamodules.holdout import split_of
from datamodules.joins import HINDI, HINGLISH
from emotrace.corpora import markup
from emotrace.corpora.parsing import read_text
from emotrace.corpora.records import Record
from emotrace.corpora.segmentation import assemble


class EverydayEnglish(Corpus):
    """A twelfth of the sentences and dialogues is for validation. There is no test split."""

    name = "everyday_english"

    def read(self, path: Path) -> list[Record]:
        blocks = read_text(path).strip().split("\n\n" if "dialogues" in path.name else "\n")
        return [r for i, b in enumerate(blocks) if b for r in _records(f"{path.stem}:{i}", b)]

    def official(self, split: str) -> list[Record]:
        paths = sorted(Path(__file__).parent.glob(f"{self.name.removeprefix('everyday_')}_*.txt"))
        return [r for path in paths for r in self.read(path) if split_of(r) == split]


class EverydayHinglish(EverydayEnglish):
    """The same, in romanised Hindi-English."""

    name = "everyday_hinglish"
    connectives = HINGLISH


class EverydayHindi(EverydayEnglish):
    """The same, in Devanagari."""

    name = "everyday_hindi"
    connectives = HINDI


def _records(key: str, block: str) -> Iterator[Record]:
    record = Record(key, key, [], [])
    for turn, line in enumerate(block.strip().split("\n")):
        pieces, rest = markup.parse(line)
        text, segments = assemble((each.text.strip(), each.label.rstrip("*")) for each in pieces)
        record.texts.append(text)
        record.speakers.append(pieces[0].before.strip(": ") or None)
        record.emotions.append(max(pieces, key=lambda each: "*" in each.label).label.rstrip("*"))
        record.segments.append(list(segments))
        if distances := rest.partition("<-")[2].split():
            yield record.flip_at(turn, set(map(int, distances)))
    yield record
