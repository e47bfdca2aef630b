"""Several corpora as one."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from datasets import Dataset, concatenate_datasets

from datamodules.arrow import flat_map, to_dataset, to_records, uncached
from datamodules.augmentation import augmented
from datamodules.corpus import Corpus
from datamodules.ediref import MasacEfr, MasacErc
from datamodules.holdout import HeldOut
from datamodules.joins import join_sentences
from emotrace.corpora.parsing import dialogue_key
from emotrace.corpora.records import Batch, Record
from emotrace.errors import EmotraceError


class _Dialogue(NamedTuple):
    corpus: str
    turns: int  # distinct ones, over all of its records
    rows: list[int]


class Mixture(Corpus):
    """Trains on all of its corpora, each teaching the labels that it has.

    A training record is dropped if it holds another corpus's validation or test text, or nearly.

    Args:
        corpora: The corpora to validate and test on, as well as train on.
        extra: Those to train on only.
        batch_size: About how many distinct turns a batch holds. Records of one dialogue stay
            together, so that each turn is encoded once.
        augment: Respell training text, and put fillers before flips, anew in each batch.
    """

    name = "mixture"

    def __init__(
        self,
        corpora: list[Corpus],
        extra: list[Corpus] | None = None,
        batch_size: int = 64,
        augment: bool = False,
    ) -> None:
        super().__init__(batch_size=batch_size)
        self.scored, self.corpora = corpora, [*corpora, *(extra or [])]
        self.augment = augment
        kinds = {type(corpus) for corpus in self.corpora}
        if {MasacErc, MasacEfr} <= kinds:
            raise EmotraceError("MaSaC EFR holds MaSaC ERC's test turns, so they cannot be mixed")
        if len({corpus.name for corpus in self.corpora}) < len(self.corpora):
            raise EmotraceError("a mixture takes each kind of corpus once")

    def learnt_from(self) -> set[str]:
        return set().union(*(corpus.learnt_from() for corpus in self.corpora))

    def own_files(self) -> list[Path]:
        return [path for corpus in self.corpora for path in corpus.own_files()]

    def _load(self, split: str) -> Dataset:
        if split != "train":
            return concatenate_datasets([corpus.dataset(split) for corpus in self.scored])
        return concatenate_datasets([self._training_split(corpus) for corpus in self.corpora])

    @cached_property
    def _held_out(self) -> HeldOut:
        return HeldOut(
            (corpus.name, text)
            for corpus in self.corpora
            for split in ("val", "test")
            for texts in corpus.dataset(split)["texts"][:]
            for text in texts
        )

    def _training_split(self, corpus: Corpus) -> Dataset:
        def is_clean(texts: list[str]) -> bool:
            return not self._held_out.leaks(texts, corpus.name)

        clean = corpus.dataset("train").filter(is_clean, input_columns="texts", **uncached())
        dataset = flat_map(clean, _with_turn_emotions)
        if not corpus.joins:
            return dataset
        joined = join_sentences(to_records(dataset.to_list()), corpus.connectives, corpus.joins)
        return concatenate_datasets([dataset, to_dataset(joined, corpus.name)])

    def on_before_batch_transfer(self, batch: Batch, dataloader_idx: int) -> Batch:
        if self.augment and self.trainer and self.trainer.training:
            return augmented(batch, random.Random(f"{self.trainer.global_step}/{batch[0].id}"))
        return batch

    def plan(self, split: str, rng: random.Random) -> list[list[int]]:
        dialogues = self._dialogues(split)
        shares = {each.name: each.share if split == "train" else 1 for each in self.corpora}
        # Every epoch has equally many batches, which the schedule relies on.
        expected = sum(shares[each.corpus] * each.turns for each in dialogues)
        if split == "train":
            dialogues = _draw(dialogues, shares, rng)
        return _deal(dialogues, max(1, round(expected / self.batch_size)))

    def _dialogues(self, split: str) -> list[_Dialogue]:
        dataset = self.dataset(split)
        names, texts = dataset["corpus"][:], dataset["texts"][:]
        groups = defaultdict(list)
        for row, turns in enumerate(texts):
            groups[dialogue_key(turns) if len(turns) > 1 else row].append(row)
        return [
            _Dialogue(names[rows[0]], len({text for row in rows for text in texts[row]}), rows)
            for rows in groups.values()
        ]


def _draw(
    dialogues: list[_Dialogue], shares: dict[str, float], rng: random.Random
) -> list[_Dialogue]:
    drawn = []
    for corpus, share in shares.items():
        own = [each for each in dialogues if each.corpus == corpus]
        whole, part = divmod(round(share * len(own)), max(1, len(own)))
        drawn += own * whole + rng.sample(own, part)
    rng.shuffle(drawn)
    return drawn


def _deal(dialogues: list[_Dialogue], count: int) -> list[list[int]]:
    """Cut the dialogues, in order, into `count` batches with about equally many turns."""
    total, passed = sum(each.turns for each in dialogues), 0
    batches: list[list[int]] = []
    for place, dialogue in enumerate(dialogues):
        is_due = passed * count >= total * len(batches)
        if is_due or len(dialogues) - place <= count - len(batches):
            batches.append([])
        batches[-1] += dialogue.rows
        passed += dialogue.turns
    return batches


def _with_turn_emotions(record: Record) -> list[Record]:
    """A turn that is one segment has that segment's emotion."""
    implied = [turn[0].emotion if len(turn) == 1 else None for turn in record.segments]
    return [replace(record, emotions=record.emotions or implied)]
