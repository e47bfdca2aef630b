"""A command's output: which format its name asks for, and opening it safely."""

import io
import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from emotrace import report
from emotrace.errors import EmotraceError
from emotrace.files import replacing

_SUFFIXES = {
    **{f".{format}": format for format in ("jsonl", "json", "csv", "tsv", "xlsx", "html")},
    **{".ndjson": "jsonl", ".htm": "html"},
    **dict.fromkeys((".txt", ".log", ".out"), "table"),
}
_OPEN_STREAM = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/[^/]+/fd/\d+")


def path(argument: str) -> Path | None:
    """The `type` of an argument that names the output. None is standard output."""
    return None if argument == "-" else Path(argument)


def format_of(
    output: Path | None, chosen: str | None = None, formats: Collection[str] = report.FORMATS
) -> str:
    """The format that was chosen, or else the one of `formats` that the suffix names.

    With neither, it is the first of `formats`.
    """
    suffix = output.suffix.lower() if output else ""
    named = _SUFFIXES.get(suffix)
    if chosen and named == "xlsx" != chosen:
        raise EmotraceError(f"{output}: a spreadsheet could not open {chosen} under this name")
    if chosen == "xlsx" and not output and sys.stdout and sys.stdout.isatty():
        raise EmotraceError("a terminal cannot show a workbook. Name a file with -o")
    if chosen or not suffix:
        return chosen or next(iter(formats))
    if named is None or named not in formats:
        known = ", ".join(each for each, format in _SUFFIXES.items() if format in formats)
        raise EmotraceError(f"{output}: {suffix} cannot be written. Use one of: {known}")
    return named


@contextmanager
def opened(output: Path | None, inputs: Iterable[str] = ()) -> Iterator[TextIO]:
    """A UTF-8 stream. A file is replaced only if the block succeeds, and an input never is."""
    if output is None:
        if sys.stdout is None:
            raise EmotraceError("standard output is closed. Name a file with -o")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        return
    if output.is_dir():
        raise EmotraceError(f"{output}: is a folder, and the output is a file")
    if output.is_file() and any(_is_same(file, output) for file in inputs):
        raise EmotraceError(f"{output}: the output would overwrite its input")
    if _OPEN_STREAM.fullmatch(output.absolute().as_posix()):
        # The shell has already chosen between > and >>.
        with output.open("a", encoding="utf-8", newline="") as file:
            yield file
    else:
        with replacing(output) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
            yield file


def _is_same(file: str, output: Path) -> bool:
    with suppress(OSError):  # reading it will say what is wrong
        stat = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        return os.path.samestat(stat, output.stat())
    return False
