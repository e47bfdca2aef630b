"""Real conversations from public corpora, with this project's labels for some of them.

The labels are model-labelled, by docs/labelling.md, and hold none of the text. A line of
`labels/SOURCE.tsv` is a conversation's id and a label for each of its first turns. After a flip,
`<3,0` says that its causes are the turn three before it and the turn itself.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from datamodules.chats import formats
from datamodules.cleaning import anonymous
from datamodules.corpus import Corpus
from datamodules.download import fetch, sources
from datamodules.holdout import split_of
from datamodules.sentences import whole_span
from emotrace.corpora.parsing import read_text
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError

LABELS = Path(__file__).with_name("labels")
SOURCES = {
    "twitter_care": "twitter_care/",
    "ubuntu_irc": "ubuntu_irc/",
    "casino": "casino/",
    "topical_chat": "topical_chat/",
    "convabuse": "convabuse/",
    "multidogo": "multidogo/",
    "empathic_reactions": "empathic_reactions/",
    "edos": "edos/",
    "xed": ("xed/en-", "xed/neu_en"),
    "emocontext": "emocontext/train",
}
"""How the names of each source's files begin. `formats` has a function of the same name."""


def conversations(source: str) -> Iterator[tuple[str, formats.Turns]]:
    if source not in SOURCES:
        raise EmotraceError(f"no source is called {source!r}; known: {', '.join(SOURCES)}")
    starts: Any = SOURCES[source]
    for name in sources():
        if name.startswith(starts):
            yield from getattr(formats, source)(fetch(name))


def cleaned(key: str, turns: formats.Turns) -> Record:
    """Labels count the turns that are left, so a change to the cleaning must leave the same."""
    kept = [(speaker, text) for speaker, written in turns if (text := anonymous(written))]
    return Record(key, key, [text for _, text in kept], [speaker for speaker, _ in kept])


def read_labels(path: Path) -> dict[str, list[str]]:
    lines = read_text(path).splitlines() if path.exists() else []
    return {key: labels for key, *labels in map(str.split, lines)}


class Chats(Corpus):
    """The labelled conversations of one source. A twelfth is for validation, and none for testing.

    Args:
        source: Such as twitter_care.
    """

    def __init__(self, source: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.name = source

    def official(self, split: str) -> list[Record]:
        labels = read_labels(LABELS / f"{self.name}.tsv")
        return [
            record
            for key, turns in (conversations(self.name) if split != "test" else ())
            if key in labels and split_of(dialogue := cleaned(key, turns)) == split
            for record in _labelled(dialogue, labels[key])
        ]


class UnlabelledChats(Corpus):
    """The conversations that have no labels, for a teacher to label.

    Args:
        turns: For each source, about how many turns to take at most.
    """

    name = "unlabelled_chats"

    def __init__(self, turns: dict[str, int], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.turns = turns

    def learnt_from(self) -> set[str]:
        return set(self.turns)

    def official(self, split: str) -> list[Record]:
        records = []
        for source, wanted in self.turns.items() if split == "train" else ():
            labelled = read_labels(LABELS / f"{source}.tsv")
            rest = [each for each in conversations(source) if each[0] not in labelled]
            random.Random(0).shuffle(rest)
            while rest and wanted > 0:
                key, turns = rest.pop()
                records.append(cleaned(f"{source}:{key}", turns))
                wanted -= len(turns)
        return [record for record in records if record.texts]


def _labelled(dialogue: Record, labels: list[str]) -> Iterator[Record]:
    del dialogue.texts[len(labels) :], dialogue.speakers[len(labels) :]
    for turn, (text, label) in enumerate(zip(dialogue.texts, labels, strict=True)):
        emotion, _, causes = label.partition("<")
        dialogue.emotions.append(emotion)
        dialogue.segments.append(whole_span(text, emotion))
        if causes:
            yield dialogue.flip_at(turn, set(map(int, causes.split(","))))
    yield dialogue
