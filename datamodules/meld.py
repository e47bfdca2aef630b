"""MELD (Poria et al., 2019)."""

from pathlib import Path

from datamodules.chats import LABELS, read_labels
from datamodules.corpus import Corpus
from emotrace.corpora.parsing import dialogue_key, parse_emotion, repair
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError
from emotrace.readers import read


class Meld(Corpus):
    """English television dialogues with an emotion at each turn."""

    name = "erc_meld"
    files = {
        "train": "meld/train_sent_emo.csv",
        "val": "meld/dev_sent_emo.csv",
        "test": "meld/test_sent_emo.csv",
    }

    def read(self, path: Path) -> list[Record]:
        records = []
        for dialogue in read(path):
            texts = [repair(turn.text) for turn in dialogue.turns]
            try:
                emotions = [
                    t.emotion and parse_emotion(t.emotion, self.labels) for t in dialogue.turns
                ]
            except EmotraceError as error:
                raise EmotraceError(f"{path}, dialogue {dialogue.id}: {error}") from None
            speakers = [turn.speaker for turn in dialogue.turns]
            records.append(Record(dialogue.id, dialogue_key(texts), texts, speakers, emotions))
        return records


class MeldCauses(Corpus):
    """The flips of MELD's training split: its annotators' emotions, and model-labelled causes.

    A line of the labels file is a dialogue's id and its flips. `7<3,0` says that the causes of
    turn 7 are the turn three before it and the turn itself.
    """

    name = "meld_causes"

    def official(self, split: str) -> list[Record]:
        labels = read_labels(LABELS / f"{self.name}.tsv")
        return [
            dialogue.flip_at(int(turn), set(map(int, causes.split(","))))
            for dialogue in (Meld().records(split) if split == "train" else ())
            for turn, causes in (flip.split("<") for flip in labels.get(dialogue.id, ()))
        ]
