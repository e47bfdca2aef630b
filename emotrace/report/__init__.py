"""Analyses written out for a terminal, a program, a spreadsheet or a browser."""

from collections.abc import Iterable
from importlib import import_module
from typing import TextIO

from emotrace.errors import EmotraceError
from emotrace.results import Analysis

FORMATS = ("table", "jsonl", "json", "csv", "tsv", "xlsx", "html")

# These differ from a module's own format only in how its records are spelled.
_VARIANTS = {"json": "jsonl", "tsv": "csv", "xlsx": "csv"}


def write(analyses: Iterable[Analysis], format: str, stream: TextIO) -> None:
    """Write to a stream that was opened as UTF-8 with `newline=""`.

    Each conversation is written as it arrives, except in HTML and XLSX.
    XLSX is bytes, and goes to `stream.buffer`.
    """
    if format not in FORMATS:
        raise EmotraceError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    # Imported on demand, so that no format waits for another's libraries.
    if format in _VARIANTS:
        import_module(f"{__name__}.{_VARIANTS[format]}").write(analyses, stream, format)
    else:
        import_module(f"{__name__}.{format}").write(analyses, stream)
