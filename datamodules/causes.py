"""Flips with model-labelled causes, by the rule in docs/labelling.md."""

from pathlib import Path

from datamodules.chats import Chats, read_labels
from datamodules.corpus import Corpus
from datamodules.everyday import EverydayEnglish
from datamodules.meld import Meld
from emotrace.corpora.records import Record


class MeldCauses(Corpus):
    """The flips of MELD's training split: its annotators' emotions, and model-labelled causes.

    A line of the labels file is a dialogue's id and its flips. `7<3,0` says that the causes of
    turn 7 are the turn three before it and the turn itself.
    """

    name = "meld_causes"

    def official(self, split: str) -> list[Record]:
        labels = read_labels(Path(__file__).with_name(f"{self.name}.tsv"))
        return [
            dialogue.flip_at(int(turn), set(map(int, causes.split(","))))
            for dialogue in (Meld().records(split) if split == "train" else ())
            for turn, causes in (flip.split("<") for flip in labels.get(dialogue.id, ()))
        ]


class EnglishCauses(Corpus):
    """The flips of MELD, EDOS and the everyday dialogues, where all emotions are among `labels`."""

    name = "english_causes"

    def official(self, split: str) -> list[Record]:
        return [
            record
            for corpus in (MeldCauses(), Chats("edos"), EverydayEnglish())
            for record in corpus.official(split)
            if record.triggers and set(record.emotions) <= set(self.labels)
        ]
