"""Turns written as each kind of table, transcript and subtitle file that emotrace reads."""

import csv
import json
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.speed.texts import Row, conversations

Writer = Callable[[Path, list[Row]], object]

_ASS = """[Script Info]
ScriptType: v4.00+

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
"""
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def _lines(line: Callable[[int, Row], str], header: str = "") -> Writer:
    return lambda path, rows: path.write_text(
        header + "".join(f"{line(*each)}\n" for each in enumerate(rows)), encoding="utf-8"
    )


def _clock(number: int) -> str:
    """Two turns a second."""
    return f"{number // 7200:02}:{number // 120 % 60:02}:{number // 2 % 60:02}"


def _cue(point: str, number: int, row: Row) -> str:
    start = f"{_clock(number)}{point}{number % 2 * 5}"
    return f"{number + 1}\n{start}00 --> {start}90\n{row.speaker}: {row.text}\n"


def _event(number: int, row: Row) -> str:
    start = f"{_clock(number)[1:]}.{number % 2 * 5}"
    return f"Dialogue: 0,{start}0,{start}9,Default,{row.speaker},0,0,0,,{row.text}"


def _delimited(path: Path, table: Iterable[Sequence[object]], delimiter: str = ",") -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows(table)


def write_csv(path: Path, rows: list[Row]) -> None:
    _delimited(path, [Row._fields, *rows])


def write_jsonl(path: Path, rows: list[Row]) -> None:
    records = (
        {"id": id, "turns": [{"speaker": row.speaker, "text": row.text} for row in own]}
        for id, own in conversations(rows).items()
    )
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))


def _replies(path: Path, rows: list[Row]) -> None:
    table: list[Sequence[object]] = [("tweet_id", "author_id", "text", "in_response_to_tweet_id")]
    for at, row in enumerate(rows):
        is_reply = at and rows[at - 1].conversation == row.conversation
        table.append((at + 1, row.speaker, row.text, at if is_reply else ""))
    _delimited(path, table)


def _xlsx(path: Path, rows: list[Row]) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate((Row._fields, *rows)):
            sheet.write_row(at, 0, row)


def _parquet(path: Path, rows: list[Row]) -> None:
    from pyarrow import Table, parquet

    parquet.write_table(Table.from_pylist([row._asdict() for row in rows]), path)


def _docx(path: Path, rows: list[Row]) -> None:
    body = "".join(f"<p><r><t>{escape(f'{row.speaker}: {row.text}')}</t></r></p>" for row in rows)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr(
            "word/document.xml", f'<document xmlns="{_WORD}"><body>{body}</body></document>'
        )


def _dailydialog(path: Path, rows: list[Row]) -> None:
    lines = (" ".join(f"{row.text} __eou__" for row in own) for own in conversations(rows).values())
    path.write_text("\n".join(lines), encoding="utf-8")


write_dialogue = _lines(lambda _, row: f"{row.speaker}: {row.text}")

# Each kind's suffix and writer.
DOCUMENTS: dict[str, tuple[str, Writer]] = {
    "csv": (".csv", write_csv),
    "csv of replies": (".csv", _replies),
    "tsv": (".tsv", lambda path, rows: _delimited(path, [Row._fields, *rows], "\t")),
    "xlsx": (".xlsx", _xlsx),
    "parquet": (".parquet", _parquet),
    "jsonl": (".jsonl", write_jsonl),
    "vtt": (".vtt", _lines(partial(_cue, "."), "WEBVTT\n\n")),
    "srt": (".srt", _lines(partial(_cue, ","))),
    "ass": (".ass", _lines(_event, _ASS)),
    "whatsapp": (".txt", _lines(lambda _, row: f"21/03/2026, 09:15 - {row.speaker}: {row.text}")),
    "meeting": (".txt", _lines(lambda at, row: f"{row.speaker}  {_clock(at)}\n{row.text}\n")),
    "Markdown": (".md", _lines(lambda at, row: f"**{row.speaker}** {_clock(at)}\n{row.text}\n")),
    "docx": (".docx", _docx),
    "dialogue": (".txt", write_dialogue),
    "script": (".fountain", _lines(lambda _, row: f"{row.speaker.upper()}\n{row.text}\n")),
    "dailydialog": (".txt", _dailydialog),
    "prose": (".txt", _lines(lambda _, row: f"{row.text}\n")),
}
