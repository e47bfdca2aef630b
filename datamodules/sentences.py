"""Sentence corpora with human labels, which widen what a model has read."""

import csv
import random
import re
from pathlib import Path

from datamodules.corpus import Corpus
from emotrace.conversation import Segment
from emotrace.corpora.parsing import read_text, repair
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError

# Stricter than the usual Ekman grouping, under which every plain question is a surprise. Labels
# that are not here, such as approval and gratitude, are as often mere politeness.
_GOEMOTIONS = {
    "neutral": ("neutral", "curiosity", "confusion"),
    "joy": ("joy", "amusement", "excitement", "love", "relief", "pride", "admiration"),
    "sadness": ("sadness", "grief", "disappointment"),
    "anger": ("anger", "annoyance"),
    "fear": ("fear", "nervousness"),
    "surprise": ("surprise",),
    "disgust": ("disgust",),
}
_GOEMOTIONS_ORDER = """admiration amusement anger annoyance approval caring confusion curiosity
    desire disappointment disapproval disgust embarrassment excitement fear gratitude grief joy love
    nervousness optimism pride realization relief remorse sadness surprise neutral""".split()  # noqa: SIM905
_SECOND_SENTENCE = re.compile(r"[.!?]\s+\w")


def whole_span(text: str, emotion: str) -> list[Segment]:
    """A text's label covers all of it only if it is a single sentence."""
    return [] if _SECOND_SENTENCE.search(text) else [Segment(0, len(text), emotion)]


def sentence_record(key: str, text: str, emotion: str) -> Record:
    text = repair(text).strip()
    spans = whole_span(text, emotion)
    return Record(key, key, [text], [None], [emotion], [spans] if spans else [])


class SentenceCorpus(Corpus):
    """The published dev set is the test split. Validation takes a twentieth of the training set."""

    def official(self, split: str) -> list[Record]:
        if split == "test":
            return super().official(split)
        records = enumerate(super().official("train"))
        return [record for i, record in records if (i % 20 == 0) == (split == "val")]


class GoEmotions(SentenceCorpus):
    """Reddit comments (Demszky et al., 2020) whose labels all map to one of our emotions."""

    name = "goemotions"
    files = {"train": "goemotions/train.tsv", "test": "goemotions/dev.tsv"}

    def read(self, path: Path) -> list[Record]:
        ours = {
            str(_GOEMOTIONS_ORDER.index(name)): to
            for to, group in _GOEMOTIONS.items()
            for name in group
        }
        records = []
        for number, line in enumerate(read_text(path).rstrip("\n").split("\n"), 1):
            if line.count("\t") != 2:
                raise EmotraceError(f"{path}, line {number}: expected text, labels and id")
            text, labels, key = line.split("\t")
            emotions = {ours.get(label) for label in labels.split(",")}
            if len(emotions) == 1 and (emotion := emotions.pop()):
                records.append(sentence_record(key, text, emotion))
        return records

    def official(self, split: str) -> list[Record]:
        """Training keeps a third of the neutral and half of the joyful, which swamp the rest."""
        rng, kept = random.Random(0), {"neutral": 1 / 3, "joy": 1 / 2} if split == "train" else {}
        records = super().official(split)
        return [r for r in records if rng.random() < kept.get(str(r.emotions[0]), 1)]


class Brighter(SentenceCorpus):
    """The English sentences of BRIGHTER (SemEval-2025 Task 11) that have one emotion or none."""

    name = "brighter"
    files = {"train": "brighter/eng_train.csv", "test": "brighter/eng_dev.csv"}

    def read(self, path: Path) -> list[Record]:
        rows = csv.DictReader(read_text(path).splitlines(keepends=True))
        if not {"id", "text"} <= set(rows.fieldnames or ()):
            raise EmotraceError(f"{path}: expected the columns id and text")
        records = []
        for row in rows:
            emotions = [label for label in self.labels if row.get(label) == "1"] or ["neutral"]
            if len(emotions) == 1:
                records.append(sentence_record(row["id"], row["text"], emotions[0]))
        return records
