"""The LightningDataModule that every corpus extends."""

import os
import random
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path

from datasets import Dataset
from pytorch_lightning import LightningDataModule
from torch.utils.data import BatchSampler, DataLoader

from datamodules.arrow import to_dataset, to_records
from datamodules.batching import Batches
from datamodules.cache import cached
from datamodules.download import fetch
from datamodules.joins import ENGLISH
from emotrace.corpora.counts import Summary, summarise
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError
from emotrace.labels import EMOTIONS, canonical

_HELD_OUT = 0.1
_SPLITS_OF = {
    "fit": ["train", "val"],
    "validate": ["val"],
    "test": ["test"],
    "predict": ["predict"],
}


class Corpus(LightningDataModule):
    """A subclass says how to `read` a file, and which `files` are its official splits.

    Args:
        train: Your own file. If `val` or `test` is not given too, a tenth of its dialogues is
            held out for each.
        val: Your own validation file.
        test: Your own test file.
        predict: The file for `predict`, which needs no labels. By default, the test split.
        labels: The emotions that the files may use, if not the usual eight.
        batch_size: Records in a batch.
        share: How much of the training split an epoch of a `Mixture` draws. 2 is twice over.
        joins: How many texts a `Mixture` adds by joining this corpus's sentences.
    """

    name: str
    files: Mapping[str, str] = {}
    connectives: Sequence[str] = ENGLISH

    def __init__(
        self,
        train: str | None = None,
        val: str | None = None,
        test: str | None = None,
        predict: str | None = None,
        labels: list[str] | None = None,
        batch_size: int = 32,
        share: float = 1.0,
        joins: int = 0,
    ) -> None:
        super().__init__()
        given = {"train": train, "val": val, "test": test, "predict": predict}
        self._own = {split: Path(path) for split, path in given.items() if path}
        self.labels = [canonical(label) for label in labels or EMOTIONS]
        self.batch_size = batch_size
        self.share = share
        self.joins = joins
        self._datasets: dict[str, Dataset] = {}

    def read(self, path: Path) -> list[Record]:
        raise NotImplementedError

    def official(self, split: str) -> list[Record]:
        if not self.files:
            raise EmotraceError("name your labelled file with --data.train")
        return self.read(fetch(self.files[split])) if split in self.files else []

    def learnt_from(self) -> set[str]:
        """The names of the corpora that training draws on."""
        return {self.name} if self.share else set()

    def own_files(self) -> list[Path]:
        return [path for path in self._own.values() if path.exists()]

    def prepare_data(self) -> None:
        """One process downloads and parses, so that the others find the splits in the cache."""
        self.setup(self.trainer.state.fn if self.trainer and self.trainer.state.fn else "fit")

    def setup(self, stage: str) -> None:
        for split in _SPLITS_OF[stage]:
            self.dataset(split)

    def dataset(self, split: str) -> Dataset:
        if split not in self._datasets:
            self._datasets[split] = self._load(split)
        return self._datasets[split]

    def _load(self, split: str) -> Dataset:
        if split == "predict" and split not in self._own:
            split = "test"
        if "train" in self._own and (split == "train" or split not in self._own):
            return self._carve(split)
        if split in self._own:
            return to_dataset(self.read(self._own[split]), self.name)
        if split not in self.files or not type(self).__module__.startswith("datamodules."):
            return to_dataset(self.official(split), self.name)  # the cache cannot see it change
        settings = {k: v for k, v in vars(self).items() if k not in ("trainer", "_datasets")}
        return cached(self.official, split, self.name, [type(self), self.files, settings])

    @cached_property
    def _own_training_file(self) -> Dataset:
        return to_dataset(self.read(self._own["train"]), self.name)

    def _carve(self, split: str) -> Dataset:
        """One split of the user's training file. No dialogue is divided."""
        whole = self._own_training_file
        dialogues = sorted(whole.unique("dialogue"))
        random.Random(0).shuffle(dialogues)
        wanted = [held for held in ("val", "test") if held not in self._own]
        if len(dialogues) <= len(wanted):
            raise EmotraceError(
                f"{self._own['train']}: {len(dialogues)} conversation(s) are too few to split. "
                "Add more, or give --data.val and --data.test."
            )
        count = max(1, round(_HELD_OUT * len(dialogues)))
        splits = {dialogues.pop(): held for held in wanted for _ in range(count)}
        return whole.filter(lambda key: splits.get(key, "train") == split, input_columns="dialogue")

    def records(self, split: str) -> list[Record]:
        return to_records(self.dataset(split).to_list())

    def records_for(self, stage: str) -> list[Record]:
        return [each for split in _SPLITS_OF[stage] for each in self.records(split)]

    def batches(self, split: str) -> list[list[Record]]:
        """The whole split in order, whichever process asks."""
        records = self.records(split)
        return [[records[i] for i in batch] for batch in self.plan(split, random.Random(0))]

    def summary(self) -> Summary:
        summary = summarise(self.records("train"))
        if not summary["teaches"]:
            raise EmotraceError(f"{self._own.get('train', self.name)}: has no labels to learn from")
        return summary

    def plan(self, split: str, rng: random.Random) -> list[list[int]]:
        """The rows of each batch of one epoch."""
        rows = list(range(len(self.dataset(split))))
        if split == "train":
            rng.shuffle(rows)
        return list(BatchSampler(rows, self.batch_size, drop_last=False))

    def _loader(self, split: str) -> DataLoader:
        trainer, seed = self.trainer, int(os.environ.get("PL_GLOBAL_SEED", 0))
        rank, world = (trainer.global_rank, trainer.world_size) if trainer else (0, 1)
        sampler = Batches(partial(self.plan, split), seed, rank, world, training=split == "train")
        return DataLoader(self.dataset(split), batch_sampler=sampler, collate_fn=to_records)

    def train_dataloader(self) -> DataLoader:
        return self._loader("train")

    def val_dataloader(self) -> DataLoader:
        return self._loader("val")

    def test_dataloader(self) -> DataLoader:
        return self._loader("test")

    def predict_dataloader(self) -> DataLoader:
        return self._loader("predict")
