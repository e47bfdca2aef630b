"""What the corpora's strict readers share. An error names the file and the record."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError
from emotrace.labels import canonical


@cache
def repair(text: str) -> str:
    """Mend MELD's Windows-1252 debris, and straighten quotes so that copies of a turn agree."""
    from ftfy import fix_text  # slow to import

    return fix_text(text)


def dialogue_key(texts: Sequence[str]) -> str:
    """Names a dialogue by its opening, which all of its prefixes share."""
    opening = "".join(filter(str.isalnum, "".join(texts[:2]).lower()))
    return hashlib.sha256(opening.encode()).hexdigest()[:16]


def parse_emotion(value: Any, labels: Collection[str] | None) -> str:
    if not isinstance(value, str) or (labels is not None and canonical(value) not in labels):
        known = f" (known: {', '.join(labels)})" if labels else ""
        raise EmotraceError(f"unknown label {value!r}{known}")
    return canonical(value)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise EmotraceError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise EmotraceError(f"{path}: not UTF-8 text") from None


def parse_each(path: Path, parse: Callable[[str, dict[str, Any]], Record]) -> list[Record]:
    try:
        content = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise EmotraceError(f"{path}: not valid JSON: {error}") from None
    if not content or not isinstance(content, dict | list):
        raise EmotraceError(f"{path}: holds no records")
    entries: Iterable = content.items() if isinstance(content, dict) else enumerate(content)
    records = []
    for key, entry in entries:
        try:
            records.append(parse(str(key), entry))
        except EmotraceError as error:
            raise EmotraceError(f"{path}, record {key}: {error}") from None
        except KeyError as error:
            raise EmotraceError(f"{path}, record {key}: it has no {error}") from None
        except (TypeError, AttributeError):
            raise EmotraceError(f"{path}, record {key}: not in this corpus's format") from None
    return records
