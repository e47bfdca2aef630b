"""Zip archives: a zipped transcript, such as a WhatsApp export, or a workbook."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from emotrace.errors import EmotraceError

MAX_UNZIPPED_BYTES = 250_000_000

_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_TRANSCRIPT = re.compile(r"(?i)(?!__MACOSX/).*\.(txt|[ct]sv|jsonl?|vtt|srt)")
_WHATSAPP_CHAT = re.compile(r"(?i)(.*/)?(_chat|[^/]*whatsapp[^/]*)\.txt")


def is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(4) in {b"PK\x03\x04", b"PK\x05\x06"}


@contextmanager
def unzipped(name: str, file: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and the bytes of the archive's one transcript. A workbook stays zipped."""
    try:
        with zipfile.ZipFile(file) as archive:
            if _WORKBOOK_PARTS.intersection(archive.namelist()):
                _check_size(name, sum(part.file_size for part in archive.infolist()))
                yield "workbook.xlsx", file
            else:
                member = _transcript(name, archive.namelist())
                _check_size(name, archive.getinfo(member).file_size)
                with archive.open(member) as stream:
                    yield member, stream
    # zipfile raises RuntimeError for a password and for an unknown compression.
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise EmotraceError(f"{name}: this zip archive cannot be read ({error})") from error


def _transcript(name: str, members: list[str]) -> str:
    if "word/document.xml" in members:
        raise EmotraceError(f"{name}: this is a Word document. Save it as plain text")
    transcripts = list(filter(_TRANSCRIPT.fullmatch, members))
    # An export with media also holds whatever documents were sent in the chat.
    transcripts = list(filter(_WHATSAPP_CHAT.fullmatch, transcripts)) or transcripts
    if len(transcripts) != 1:
        raise EmotraceError(
            f"{name}: this zip archive holds {len(transcripts)} transcripts, not one. "
            "Unzip it and name the files to read"
        )
    return transcripts[0]


def _check_size(name: str, size: int) -> None:
    if size > MAX_UNZIPPED_BYTES:
        raise EmotraceError(
            f"{name}: it unzips to {size:,} bytes, and the limit is {MAX_UNZIPPED_BYTES:,}"
        )
