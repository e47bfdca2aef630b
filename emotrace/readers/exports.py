"""Which files of a zip archive, or of an export that was unzipped, hold its conversations."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

SUFFIXES = frozenset(
    """.txt .md .markdown .log .docx .csv .tsv .tab .xlsx .xlsm .xlsb .xls .ods .parquet .json
    .jsonl .ndjson .vtt .srt .sbv .ass .ssa .fountain""".split()  # noqa: SIM905
)

_SLACK_INDEX = re.compile(r"(.*/)?(channels|users)\.json")
# Files with the same first group are the pieces of one conversation.
_SLACK_DAY = re.compile(r"(.*)/\d{4}-\d\d-\d\d\.json")
_META_PIECE = re.compile(r"(?:(.*)/)?message_\d+\.json")
# Beside these, an export holds its account's details and whatever was sent in the chat.
_MAIN_FILES = (
    re.compile(r"(.*/)?(conversations(-\d+)?|result)\.json"),
    re.compile(r"(?i)(.*/)?(_chat|[^/]*whatsapp[^/]*)\.txt"),
)
# The files that show a folder to be an export, and not just a folder of transcripts.
_EXPORTED_TOGETHER = (
    ("channels.json", "users.json"),
    ("message_1.json",),
    ("conversations.json", "user.json"),
    ("conversations.json", "users.json"),
)


class Transcript(NamedTuple):
    """One file, or several whose messages are to be joined."""

    stem: str
    files: list[str]
    is_in_pieces: bool = False
    users: str | None = None


def may_be_transcript(path: PurePath) -> bool:
    # macOS and Office keep hidden files beside the ones that people see.
    return path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$"))


def is_export(folder: Path) -> bool:
    return any(all((folder / name).is_file() for name in names) for names in _EXPORTED_TOGETHER)


def transcripts(names: Iterable[str], stem: str) -> list[Transcript]:
    files = sorted(name for name in names if may_be_transcript(PurePosixPath(name)))
    indexes = list(filter(_SLACK_INDEX.fullmatch, files))
    users = next((name for name in indexes if name.endswith("users.json")), None)
    pieces = defaultdict(list)
    for name in sorted(files, key=len):
        if found := (_SLACK_DAY if indexes else _META_PIECE).fullmatch(name):
            pieces[found[1] or stem].append(name)
    if pieces:
        return [
            Transcript(PurePosixPath(key).name, pieces[key], True, users) for key in sorted(pieces)
        ]
    for pattern in _MAIN_FILES:
        files = list(filter(pattern.fullmatch, files)) or files
    stems = [str(PurePosixPath(name).with_suffix("")) for name in files]
    if len(set(stems)) < len(stems):
        stems = files
    return [
        Transcript(stem if len(files) == 1 else each, [name])
        for each, name in zip(stems, files, strict=True)
    ]
