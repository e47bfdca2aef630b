"""The turns that are timed."""

from collections.abc import Iterable
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from datamodules.download import fetch
from emotrace import Conversation, read

_JOINED = 6


class Row(NamedTuple):
    conversation: str
    speaker: str
    text: str
    emotion: str = ""


def meld(count: int) -> list[Row]:
    """Past MELD's end the turns repeat, too far apart for one batch to hold two copies."""
    rows = (
        Row(f"c{number}", str(turn.speaker), " ".join(turn.text.split()), str(turn.emotion))
        for number, dialogue in enumerate(cycle(_meld_dialogues()))
        for turn in dialogue.turns
    )
    return list(islice(rows, count))


@cache
def _meld_dialogues() -> list[Conversation]:
    files = (fetch(f"meld/{split}_sent_emo.csv") for split in ("train", "dev"))
    return [dialogue for file in files for dialogue in read(file)]


def support(count: int) -> list[Row]:
    """Real exchanges between customers and companies on Twitter."""
    from datamodules.chats.formats import twitter_care  # its package imports torch

    rows = (
        Row(key, str(speaker), text)
        for split in ("dev", "test")
        for key, turns in twitter_care(fetch(f"twitter_care/{split}.json"))
        for speaker, text in turns
    )
    return list(islice(rows, count))


def counselling(count: int) -> list[Row]:
    """The written interviews, with each turn run together with the next five to make it long."""
    from datamodules import everyday  # imports torch

    files = sorted(Path(everyday.__file__).parent.glob("english_dialogues_interview_*.txt"))
    records = [record for file in files for record in everyday.EverydayEnglish().read(file)]
    whole = {record.dialogue: record for record in records}  # each flip has a record before it
    rows = [
        Row(key, str(speaker), text)
        for key, record in whole.items()
        for speaker, text in zip(record.speakers, record.texts, strict=True)
    ]
    return [
        row._replace(text=" ".join(each.text for each in rows[at : at + _JOINED]))
        for at, row in enumerate(rows[:count])
    ]


def conversations(rows: Iterable[Row]) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {}
    for row in rows:
        found.setdefault(row.conversation, []).append(row)
    return found
