"""Several corpora as one."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

from datasets import Dataset, concatenate_datasets

from datamodules.corpus import Corpus
from datamodules.ediref import MasacEfr, MasacErc
from datamodules.joins import join_sentences
from datamodules.tables import to_dataset, to_records
from emotrace.errors import EmotraceError
from emotrace.training.record_files import dialogue_key
from emotrace.training.records import Record
from emotrace.training.replies import normalise

_DISTINCTIVE_WORDS = 6  # a shorter turn, such as "Hi.", recurs in unrelated dialogues


class Mixture(Corpus):
    """Trains on all of its corpora, each teaching the labels that it has.

    A training record is dropped if it holds another corpus's validation or test text.

    Args:
        corpora: The corpora to validate and test on, as well as train on.
        extra: Those to train on only.
        batch_size: About how many distinct turns a batch holds. Records of one dialogue stay
            together, so that each turn is encoded once.
    """

    name = "mixture"

    def __init__(
        self, corpora: list[Corpus], extra: list[Corpus] | None = None, batch_size: int = 64
    ) -> None:
        super().__init__(batch_size=batch_size)
        self.scored, self.corpora = corpora, [*corpora, *(extra or [])]
        kinds = {type(corpus) for corpus in self.corpora}
        if {MasacErc, MasacEfr} <= kinds:
            raise EmotraceError("MaSaC EFR holds MaSaC ERC's test turns, so they cannot be mixed")
        if len({corpus.name for corpus in self.corpora}) < len(self.corpora):
            raise EmotraceError("a mixture takes each kind of corpus once")

    def _load(self, split: str) -> Dataset:
        if split != "train":
            return concatenate_datasets([corpus.dataset(split) for corpus in self.scored])
        return concatenate_datasets([self._training_split(corpus) for corpus in self.corpora])

    @cached_property
    def _held_out(self) -> dict[str, set[str]]:
        return {
            corpus.name: {
                normalise(text)
                for split in ("val", "test")
                for texts in corpus.dataset(split)["texts"][:]
                for text in set(texts)
            }
            for corpus in self.corpora
        }

    def _training_split(self, corpus: Corpus) -> Dataset:
        held = set().union(
            *(texts for name, texts in self._held_out.items() if name != corpus.name)
        )
        held.discard("")
        dataset = corpus.dataset("train")
        rows = dataset["texts"][:]
        distinct = {text for texts in rows for text in texts}
        leaks = {text: len(key.split()) for text in distinct if (key := normalise(text)) in held}

        def is_clean(texts: list[str]) -> bool:
            shortest = 1 if len(texts) == 1 else _DISTINCTIVE_WORDS
            return all(leaks.get(text, 0) < shortest for text in texts)

        clean = dataset.select([row for row, texts in enumerate(rows) if is_clean(texts)])
        records = [_with_turn_emotions(record) for record in to_records(clean.to_list())]
        joined = join_sentences(records, corpus.connectives, corpus.joins)
        return to_dataset([*records, *joined], corpus.name)

    def plan(self, split: str, rng: random.Random) -> list[list[int]]:
        dialogues = self._dialogues(split)
        if split == "train":
            drawn = []
            for corpus in self.corpora:
                own = [each for name, *each in dialogues if name == corpus.name]
                whole, part = divmod(round(corpus.share * len(own)), max(1, len(own)))
                drawn += own * whole + rng.sample(own, part)
            rng.shuffle(drawn)
            shares = {corpus.name: corpus.share for corpus in self.corpora}
            expected = sum(shares[name] * size for name, size, _ in dialogues)
        else:
            drawn = [each for _, *each in dialogues]
            expected = sum(size for size, _ in drawn)
        # Every epoch has equally many batches, which the schedule relies on.
        count = max(1, round(expected / self.batch_size))
        total, passed = sum(size for size, _ in drawn), 0
        batches: list[list[int]] = []
        for place, (size, rows) in enumerate(drawn):
            is_due = passed * count >= total * len(batches)
            if is_due or len(drawn) - place <= count - len(batches):
                batches.append([])
            batches[-1] += rows
            passed += size
        return batches

    def _dialogues(self, split: str) -> list[tuple[Any, Any, Any]]:
        """Each dialogue's corpus, number of distinct turns, and rows."""
        dataset = self.dataset(split)
        names, texts = dataset["corpus"][:], dataset["texts"][:]
        rows = defaultdict(list)
        for row, turns in enumerate(texts):
            rows[dialogue_key(turns) if len(turns) > 1 else row].append(row)
        return [(names[r[0]], len({t for row in r for t in texts[row]}), r) for r in rows.values()]


def _with_turn_emotions(record: Record) -> Record:
    """A turn that is one segment has that segment's emotion."""
    if record.emotions or not record.segments:
        return record
    return replace(
        record, emotions=[t[0].emotion if len(t) == 1 else None for t in record.segments]
    )
