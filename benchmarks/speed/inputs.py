"""MELD's turns, written at any size in each format that emotrace reads."""

import csv
import json
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import openpyxl

from emotrace import read


class Row(NamedTuple):
    conversation: str
    speaker: str
    text: str


def meld_rows(files: list[Path], count: int) -> list[Row]:
    """Past MELD's end the turns repeat, too far apart for one batch to hold two copies."""
    dialogues = cycle([dialogue for file in files for dialogue in read(file)])
    rows = (
        Row(str(number), str(turn.speaker), " ".join(turn.text.split()))
        for number, dialogue in enumerate(dialogues)
        for turn in dialogue.turns
    )
    return list(islice(rows, count))


def _lines(
    line: Callable[[int, Row], str], header: str = ""
) -> Callable[[Path, list[Row]], object]:
    return lambda path, rows: path.write_text(
        header + "".join(f"{line(*each)}\n" for each in enumerate(rows)), encoding="utf-8"
    )


def _cue(second: int, row: Row, point: str) -> str:
    clock = f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}{point}"
    return f"{second + 1}\n{clock}000 --> {clock}900\n{row.speaker}: {row.text}\n"


def _csv(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([Row._fields, *rows])


def _xlsx(path: Path, rows: list[Row]) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (Row._fields, *rows):
        sheet.append(list(row))
    book.save(path)


def _jsonl(path: Path, rows: list[Row]) -> None:
    turns: dict[str, list] = {}
    for row in rows:
        turns.setdefault(row.conversation, []).append({"speaker": row.speaker, "text": row.text})
    path.write_text("".join(json.dumps({"id": k, "turns": v}) + "\n" for k, v in turns.items()))


def _whisper(path: Path, rows: list[Row]) -> None:
    cues = [
        {"start": i, "end": i + 1, "speaker": r.speaker, "text": r.text} for i, r in enumerate(rows)
    ]
    path.write_text(json.dumps({"segments": cues}))


WRITERS: dict[str, Callable[[Path, list[Row]], object]] = {
    "table.csv": _csv,
    "table.xlsx": _xlsx,
    "chats.jsonl": _jsonl,
    "whisper.json": _whisper,
    "dialogue.txt": _lines(lambda _, row: f"{row.speaker}: {row.text}"),
    "prose.txt": _lines(lambda _, row: row.text),
    "whatsapp.txt": _lines(lambda _, row: f"21/03/2026, 09:15 - {row.speaker}: {row.text}"),
    "meeting.txt": _lines(
        lambda i, row: f"{row.speaker}  {i // 60 % 60}:{i % 60:02}\n{row.text}\n"
    ),
    "cues.vtt": _lines(lambda i, row: _cue(i, row, "."), "WEBVTT\n\n"),
    "cues.srt": _lines(lambda i, row: _cue(i, row, ",")),
}
