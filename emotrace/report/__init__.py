"""Analyses written out for a terminal, a program, a spreadsheet or a browser."""

from collections.abc import Iterable
from importlib import import_module
from typing import TextIO

from emotrace.errors import EmotraceError
from emotrace.results import Analysis

FORMATS = ("table", "jsonl", "csv", "html")


def write(analyses: Iterable[Analysis], format: str, stream: TextIO) -> None:
    """Write to a stream that was opened as UTF-8 with `newline=""`.

    Each conversation is written as it arrives, except in HTML, which opens with a summary of all.
    """
    if format not in FORMATS:
        raise EmotraceError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    # Imported on demand, so that no format waits for another's libraries.
    import_module(f"{__name__}.{format}").write(analyses, stream)
