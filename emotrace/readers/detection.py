"""Which reader takes which file. A reader claims one only on positive evidence."""

import re
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import archives
from emotrace.readers.source import Source

# Each module has a `read(source)`, and is imported only when it is needed.
MODULES = {
    **dict.fromkeys(("csv", "tsv"), "delimited"),
    "xlsx": "workbooks",
    "parquet": "parquet",
    **dict.fromkeys(("json", "jsonl"), "jsons"),
    **dict.fromkeys(("vtt", "srt"), "subtitles"),
    "ass": "substation",
    "whatsapp": "whatsapp",
    "meeting": "meetings",
    "dialogue": "dialogue",
    "script": "scripts",
    "dailydialog": "dailydialog",
    "prose": "prose",
}
# These also have a `recognises(source)`. The strictest comes first.
_RECOGNISED = (
    "json",
    "ass",
    "vtt",
    "dailydialog",
    "whatsapp",
    "csv",
    "script",
    "dialogue",
    "meeting",
)
_BY_SUFFIX = {f".{name}": name for name in ("csv", "tsv", "json", "jsonl", "vtt", "srt", "ass")}
_BY_SUFFIX |= {".ndjson": "jsonl", ".ssa": "ass", ".fountain": "script"}

_AS_TEXT = "Save it as plain text or .docx"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# What we know by its first bytes and do not read, and what to do about it.
_REFUSED = {
    rb"%PDF-": f"PDF cannot be read. {_AS_TEXT}",
    rb"\{\\rtf": f"RTF cannot be read. {_AS_TEXT}",
    rb"(?i)<(!doctype html|html)": "HTML cannot be read. Export the chat as JSON or plain text",
    rb"(?i)(<\?xml[^>]*>\s*)?<(tt|sami)\b": "TTML and SAMI cannot be read. Save it as SRT",
    rb"<\?xml": "XML cannot be read. Export it as CSV, JSON or plain text",
    rb'File type = "ooTextFile': "a Praat TextGrid cannot be read. Export it as a table",
    rb"@(UTF8|Begin)\s": "a CHAT transcript cannot be read. Export it as plain text",
    rb"From \S+ .*\d{4}\s|(Received|Return-Path|Delivered-To|MIME-Version): ": (
        "an email file (EML or mbox) cannot be read. Export the messages as CSV"
    ),
    rb"SQLite format 3\0": "an SQLite database cannot be read. Export its table as CSV",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": (
        "of compressed files, only zip can be read. Unpack it first"
    ),
    rb"(?s)ID3[\2-\4]|RIFF....(WAVE|AVI)|OggS\0|fLaC|\0...ftyp|\x1aE\xdf\xa3": (
        "audio and video cannot be read. Transcribe it first, with Whisper for example"
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture cannot be read",
}


def read(source: Source, format: str | None) -> Iterator[Conversation]:
    """Read a source in a format, or else in the one that its bytes, suffix or first lines show."""
    kind = _binary_kind(source)
    if kind in ("xlsx", "parquet"):
        format = format or kind
    elif kind == "docx":
        source.tally.read_as("docx")
        source = source.holding(_module("word").lines(source))
    elif not format and source.suffix not in _BY_SUFFIX and _module("markdown").recognises(source):
        source.tally.read_as("Markdown")
        source = source.holding(_module("markdown").lines(source))
    recognised = (name for name in _RECOGNISED if _module(MODULES[name]).recognises(source))
    format = format or _BY_SUFFIX.get(source.suffix) or next(recognised, "prose")
    source.tally.read_as(format)
    return _module(MODULES[format]).read(source)


def _module(name: str) -> ModuleType:
    return import_module(f"emotrace.readers.formats.{name}")


def _binary_kind(source: Source) -> str | None:
    opening = source.opening(200)
    if archives.is_zip(source.file):
        kind = archives.document_kind(source.name, source.file)
        if kind not in (".xlsx", ".docx"):
            raise EmotraceError(f"{source.name}: {kind or 'this zip'} cannot be read. {_AS_TEXT}")
        return kind[1:]
    if opening.startswith(_OLD_OFFICE) and source.suffix in (".doc", ".docx", ".ppt", ".msg"):
        raise EmotraceError(
            f"{source.name}: an old or password-protected Office file cannot be read. {_AS_TEXT}"
        )
    if opening.startswith(_OLD_OFFICE):
        return "xlsx"
    if opening.startswith(b"PAR1\x15") or source.suffix == ".parquet":
        return "parquet"
    for magic, message in _REFUSED.items():
        if re.match(magic, opening.removeprefix(b"\xef\xbb\xbf").lstrip()):
            raise EmotraceError(f"{source.name}: {message}")
    return None
