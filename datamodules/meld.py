"""MELD (Poria et al., 2019)."""

from pathlib import Path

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
