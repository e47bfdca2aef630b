"""The segmentation corpus of Levin, Agarwala and Triana (2024), and the replies it came from."""

from pathlib import Path
from typing import Any

import torch
from torch.utils.data import random_split

from datamodules.corpus import Corpus
from datamodules.download import fetch
from emotrace.corpora.parsing import read_text
from emotrace.corpora.records import Record
from emotrace.corpora.replies import Example, normalise, parse
from emotrace.corpora.segmentation import read_sentences


class Segmentation(Corpus):
    """3,918 sentences written and labelled by Llama 2, in the paper's own split."""

    name = "segmentation"

    def read(self, path: Path) -> list[Record]:
        return read_sentences(path, self.labels)

    def official(self, split: str) -> list[Record]:
        records = self.read(fetch("segmentation/final_data.json"))
        generator = torch.Generator().manual_seed(42)
        parts = random_split(records, [0.75, 0.05, 0.20], generator)  # type: ignore[arg-type,var-annotated]
        return [records[i] for i in parts[("train", "val", "test").index(split)].indices]


class LlamaReplies(Corpus):
    """More sentences from the same source, parsed from its raw replies. For training only.

    Args:
        normalised: Spell them as the corpus does, rather than with case and punctuation.
    """

    name = "replies"
    files = {"train": "segmentation/raw_data_new.txt"}

    def __init__(self, normalised: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.normalised = normalised

    def read(self, path: Path) -> list[Record]:
        records: dict[str, Record] = {}
        for example in parse(read_text(path)):
            if isinstance(example, Example) and all(
                s.emotion in self.labels for s in example.segments
            ):
                key = normalise(example.text)
                text, segments = example.normalised() if self.normalised else example
                records.setdefault(key, Record(key, key, [text], [None], segments=[list(segments)]))
        return list(records.values())
