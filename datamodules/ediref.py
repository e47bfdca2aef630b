"""The three corpora of SemEval-2024 Task 10 (EDiReF)."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from datasets import Dataset

from datamodules.arrow import flat_map
from datamodules.corpus import Corpus
from emotrace.analyzer import Analyzer
from emotrace.corpora.ediref import read_dialogues
from emotrace.corpora.records import Record


def _files(corpus: str, task: str) -> dict[str, str]:
    return {split: f"ediref/{corpus}_{split}_{task}.json" for split in ("train", "val", "test")}


class MasacErc(Corpus):
    """Hindi-English dialogues with an emotion at each turn.

    Args:
        chunk: Cut dialogues into disjoint pieces of at most this many turns.
    """

    name = "erc_masac"
    files = _files("MaSaC", "erc")

    def __init__(self, chunk: int | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.chunk = chunk

    def read(self, path: Path) -> list[Record]:
        return read_dialogues(path, self.labels, flips=False)

    def _load(self, split: str) -> Dataset:
        whole, size = super()._load(split), self.chunk
        return flat_map(whole, lambda dialogue: dialogue.chunks(size)) if size else whole


class Flips(Corpus):
    """Each record is a dialogue up to a flip, with its emotions and its triggers.

    Args:
        predicted_emotions: Replace the gold emotions with the bundled model's, as users have them.
    """

    def __init__(self, predicted_emotions: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.predicted_emotions = predicted_emotions

    def read(self, path: Path) -> list[Record]:
        records = read_dialogues(path, self.labels, flips=True)
        if not self.predicted_emotions:
            return records
        analyses = Analyzer().analyze_many(zip(r.speakers, r.texts, strict=True) for r in records)
        return [
            replace(record, emotions=[turn.emotion for turn in analysis.turns])
            for record, analysis in zip(records, analyses, strict=True)
        ]


class MasacEfr(Flips):
    """Hindi-English flips. It holds MaSaC ERC's test turns, so it must not teach emotions."""

    name = "efr_masac"
    files = _files("MaSaC", "efr")


class MeldFr(Flips):
    """English flips, in MELD's splits."""

    name = "efr_meld"
    files = _files("MELD", "efr")
