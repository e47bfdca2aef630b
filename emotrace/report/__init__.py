"""Analyses written out for a terminal, a program, a spreadsheet or a browser."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import TextIO

from emotrace.errors import EmotraceError
from emotrace.results import Analysis

FORMATS = ("table", "jsonl", "json", "csv", "tsv", "xlsx", "html")
UNITS = ("turn", "conversation")

# These differ from a module's own format only in how its records are spelled.
_VARIANTS = {"json": "jsonl", "tsv": "csv", "xlsx": "csv"}


def write(
    analyses: Iterable[Analysis],
    format: str,
    stream: TextIO,
    *,
    per: str = "turn",
    by: str | None = None,
) -> None:
    """Write to a stream that was opened as UTF-8 with `newline=""`.

    `per="conversation"` gives a row for each speaker in each conversation, and in a table the
    summary. `by` names one of the input's other columns, for a table or a page to compare.
    Each conversation is written as it arrives, except in summaries, HTML and XLSX.
    XLSX is bytes, and goes to `stream.buffer`.
    """
    if format not in FORMATS:
        raise EmotraceError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    if per not in UNITS:
        raise EmotraceError(f"per is {' or '.join(UNITS)}, not {per!r}")
    if format == "html":
        _module("html").write(analyses, stream, by)
    elif format == "table" and (per != "turn" or by is not None):
        _module("overview").write(list(analyses), stream, per, by)
    elif format == "table":
        _module("table").write(analyses, stream)
    else:
        name = _VARIANTS.get(format, format) if per == "turn" else "speakers"
        _module(name).write(analyses, stream, format)


def _module(name: str) -> ModuleType:
    """Imported on demand, so that no format waits for another's libraries."""
    return import_module(f"{__name__}.{name}")
