"""Corpora whose own annotators labelled one turn of each record: its last, or its only one."""

from pathlib import Path

from datamodules.chats import LABELS, cleaned, formats, read_labels
from datamodules.corpus import Corpus
from emotrace.corpora.records import Record
from emotrace.labels import canonical

# Labels that are not here, such as Hopeful and Caring, have no one counterpart among ours.
_EDOS = {
    "neutral": ("Neutral", "Questioning", "Acknowledging", "Suggesting", "Agreeing", "Prepared"),
    "joy": ("Joyful", "Excited", "Proud", "Content"),
    "sadness": ("Sad", "Devastated", "Disappointed", "Lonely"),
    "anger": ("Angry", "Furious", "Annoyed"),
    "fear": ("Afraid", "Terrified", "Anxious"),
    "surprise": ("Surprised",),
    "disgust": ("Disgusted",),
}


def _records(dialogues: formats.Dialogues, emotions: list[str | None]) -> list[Record]:
    records = []
    for (key, turns), emotion in zip(dialogues, emotions, strict=True):
        if emotion and cleaned(key, turns[-1:]).texts:
            records.append(record := cleaned(key, turns))
            record.emotions = [*[None] * (len(record.texts) - 1), emotion]
    return records


class EmoContext(Corpus):
    """Three-turn chats with a bot (SemEval-2019 Task 3)."""

    name = "emocontext"
    files = {
        "train": "emocontext/train.txt",
        "val": "emocontext/dev.txt",
        "test": "emocontext/test.txt",
    }

    def read(self, path: Path) -> list[Record]:
        labels = [row["label"].replace("others", "neutral") for row in formats.rows(path)]
        return _records(formats.emocontext(path), list(map(canonical, labels)))


class EmoSen(Corpus):
    """Hinglish tweets (Ghosh et al., 2023). Its disgust is mostly abuse, so it is our anger."""

    name = "emosen"
    files = {split: f"emosen/sentimix_{split}.csv" for split in ("train", "val", "test")}

    def read(self, path: Path) -> list[Record]:
        rows, ours = list(formats.rows(path)), {"others": "neutral", "disgust": "anger"}
        tweets: formats.Dialogues = ((row["id"], [(None, row["tweet"])]) for row in rows)
        return _records(tweets, [ours.get(row["emotion"], row["emotion"]) for row in rows])


class Edos(Corpus):
    """Film dialogues (Welivita et al., 2021), but for those that `Chats` labels throughout."""

    name = "edos_last_turns"
    files = {"train": "edos/labels_9k.csv"}

    def read(self, path: Path) -> list[Record]:
        ours = {theirs: emotion for emotion, group in _EDOS.items() for theirs in group}
        labels = [ours.get(row["Agreed emotion (2/3 vote)"]) for row in formats.rows(path)]
        labelled = read_labels(LABELS / "edos.tsv")
        return [each for each in _records(formats.edos(path), labels) if each.id not in labelled]
