"""Zip archives: which are documents, and how far any may be unzipped."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from emotrace.errors import EmotraceError

if TYPE_CHECKING:
    from zipfile import ZipFile

MAX_UNZIPPED_BYTES = 250_000_000


def is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(4) in {b"PK\x03\x04", b"PK\x05\x06"}


@contextmanager
def opened(name: str, file: IO[bytes]) -> Iterator["ZipFile"]:
    import zipfile  # slow to import, and most inputs are no archives
    import zlib

    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    # zipfile raises RuntimeError for a password and for an unknown compression.
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise EmotraceError(f"{name}: this zip archive cannot be read ({error})") from error


def document_kind(name: str, file: IO[bytes]) -> str | None:
    """The suffix of the office document that an archive is, if it is one."""
    with opened(name, file) as archive:
        parts = set(archive.namelist())
        if "mimetype" in parts and "content.xml" in parts:
            with archive.open("mimetype") as kind:
                return ".xlsx" if b"spreadsheet" in kind.read(100) else ".odt"
    if parts & {"xl/workbook.xml", "xl/workbook.bin"}:
        return ".xlsx"
    if "word/document.xml" in parts:
        return ".docx"
    return ".pptx" if "ppt/presentation.xml" in parts else None


def check_size(name: str, archive: "ZipFile", members: Iterable[str]) -> None:
    if (size := sum(archive.getinfo(each).file_size for each in members)) > MAX_UNZIPPED_BYTES:
        raise EmotraceError(
            f"{name}: it unzips to {size:,} bytes, and the limit is {MAX_UNZIPPED_BYTES:,}"
        )
