"""The outside corpora as labelled conversations. A turn with no emotion is context, and not scored.

Their text is passed on as it is, since that is how a user's would arrive.
"""

import json
import zipfile
from collections.abc import Callable
from itertools import pairwise
from typing import Any, Literal

from datamodules.chats.formats import rows
from datamodules.download import fetch
from emotrace.conversation import Turn
from emotrace.corpora.parsing import read_text
from emotrace.labels import canonical

Split = Literal["val", "test"]
Dialogue = list[Turn]

UPSET = "upset"
_MAIA = {"val": ("pt_br_client_04_a", "pt_pt_client_03_a"), "test": ("de_client_02_a",)}
_MAIA_UPSET, _MAIA_CALM = {3, 5, 6}, {0, 1, 2}
_BRIGHTER = ("anger", "disgust", "fear", "joy", "sadness", "surprise")
_SPELLINGS = {"others": "neutral", "no emotion": "neutral", "excited": "joy"}


def _emotion(label: str) -> str:
    return _SPELLINGS.get(label) or canonical(label)


def _json(name: str) -> Any:
    return json.loads(read_text(fetch(name)))


def _half(items: list[Any], split: Split) -> list[Any]:
    """Counting from 0, the even places validate and the odd ones test."""
    return items[split == "test" :: 2]


def maia(split: Split) -> list[Dialogue]:
    def turn(said: dict[str, Any]) -> Turn:
        if said["floor"] != "inbound":
            return Turn("agent", " ".join(said["text_src"]))
        labels = set(said["Emotion"])
        emotion = UPSET if labels & _MAIA_UPSET else "neutral" if labels <= _MAIA_CALM else None
        return Turn("customer", " ".join(said["text_mt"]), emotion=emotion)

    chats = (chat for name in _MAIA[split] for chat in _json(f"maia/{name}.json"))
    return [list(map(turn, chat["turns"])) for chat in chats]


def maia_portuguese() -> list[list[str]]:
    """The validation chats as their customers saw them."""
    return [
        [" ".join(t["text_src" if t["floor"] == "inbound" else "text_mt"]) for t in chat["turns"]]
        for name in _MAIA["val"]
        for chat in _json(f"maia/{name}.json")
    ]


def dailydialog(split: Split) -> list[Dialogue]:
    with zipfile.ZipFile(fetch("dailydialog/data.zip")) as archive:
        dialogues = json.loads(archive.read("data/dialogues.json"))
    return [
        [Turn(t["speaker"], t["utterance"], emotion=_emotion(t["emotion"])) for t in each["turns"]]
        for each in dialogues
        if each["data_split"].startswith(split)
    ]


def enisear(split: Split) -> list[Dialogue]:
    return [
        [Turn(None, row["Sentence"], emotion=_emotion(row["Prior_Emotion"]))]
        for row in rows(fetch("enisear/enISEAR_appraisal.tsv"))
        if int(row["Sentence_id"]) % 2 == (split == "test")
        and row["Prior_Emotion"] not in ("Shame", "Guilt")
    ]


def emocontext(split: Split) -> list[Dialogue]:
    return [
        [
            Turn("user", row["turn1"]),
            Turn("bot", row["turn2"]),
            Turn("user", row["turn3"], emotion=_emotion(row["label"])),
        ]
        for row in rows(fetch(f"emocontext/{'dev' if split == 'val' else split}.txt"))
    ]


def emosen(split: Split) -> list[Dialogue]:
    return [
        [Turn(None, row["tweet"], emotion=_emotion(row["emotion"]))]
        for row in rows(fetch(f"emosen/sentimix_{split}.csv"))
        if row["emotion"] not in ("fear", "surprise")
    ]


def brighter_hindi(split: Split) -> list[Dialogue]:
    chosen = _half(list(rows(fetch("brighter/hin_train.csv"))), split)
    chosen += rows(fetch("brighter/hin_dev.csv")) if split == "val" else ()
    return [
        [Turn(None, row["text"], emotion=felt[0])]
        for row in chosen
        for felt in [[label for label in _BRIGHTER if row[label] == "1"] or ["neutral"]]
        if len({"anger" if label == "disgust" else label for label in felt}) == 1
    ]


def reccon(split: Split) -> list[Dialogue]:
    """A turn's `triggers` are its causes, whether or not it is a flip."""

    def turn(said: dict[str, Any]) -> Turn:
        evidence = said.get("expanded emotion cause evidence", ())
        causes = {n - 1 for n in evidence if isinstance(n, int)}
        emotion = _emotion(said["emotion"])
        return Turn(said["speaker"], said["utterance"], emotion=emotion, triggers=tuple(causes))

    chosen = _half(list(_json("reccon/dailydialog_train.json").values()), split)
    chosen += _json("reccon/dailydialog_valid.json").values() if split == "val" else ()
    return [list(map(turn, turns)) for (turns,) in chosen]


def comment_pairs(split: Split) -> list[tuple[str, str]]:
    """Neighbouring one-sentence GoEmotions comments, never trained on, that differ in emotion."""
    from datamodules.sentences import GoEmotions  # brings in torch

    whole = [record for record in GoEmotions().official(split) if record.segments]
    return [(a.texts[0], b.texts[0]) for a, b in pairwise(whole) if a.emotions != b.emotions]


EMOTION_CORPORA: dict[str, Callable[[Split], list[Dialogue]]] = {
    each.__name__: each for each in (maia, dailydialog, enisear, emocontext, emosen, brighter_hindi)
}
