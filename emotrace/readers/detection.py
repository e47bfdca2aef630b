"""Which reader takes which file."""

from collections.abc import Callable, Iterator
from pathlib import Path

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers.formats import (
    delimited,
    dialogue,
    jsons,
    meetings,
    prose,
    subtitles,
    whatsapp,
    workbooks,
)
from emotrace.readers.source import Source

READERS: dict[str, Callable[[Source], Iterator[Conversation]]] = {
    "csv": delimited.read,
    "tsv": delimited.read,
    "xlsx": workbooks.read,
    "json": jsons.read,
    "jsonl": jsons.read,
    "vtt": subtitles.read,
    "srt": subtitles.read,
    "whatsapp": whatsapp.read,
    "meeting": meetings.read,
    "dialogue": dialogue.read,
    "prose": prose.read,
}

# The strictest first.
_RECOGNISERS = {
    "json": jsons.recognises,
    "vtt": subtitles.recognises,
    "whatsapp": whatsapp.recognises,
    "csv": delimited.recognises,
    "dialogue": dialogue.recognises,
    "meeting": meetings.recognises,
}
_BY_SUFFIX = {f".{name}": name for name in ("csv", "tsv", "xlsx", "json", "jsonl", "vtt", "srt")}
_BY_SUFFIX |= {".xls": "xlsx", ".ndjson": "jsonl"}


def may_be_transcript(path: Path) -> bool:
    return path.suffix.lower() in {*_BY_SUFFIX, ".txt", ".md", ".zip"}


def detect(source: Source) -> str:
    """The format that the file's suffix names, or else the one that its first lines show."""
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if source.head[0].lower().startswith(("%pdf-", "{\\rtf", "<!doctype html", "<html", "<?xml")):
        raise EmotraceError(
            f"{source.name}: PDF, RTF, HTML and XML cannot be read. Save it as plain text"
        )
    return next((name for name, knows in _RECOGNISERS.items() if knows(source)), "prose")
