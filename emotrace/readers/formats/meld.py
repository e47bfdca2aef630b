"""MELD, and the EDiReF corpora that carry the same kind of damage."""

from collections.abc import Iterable


def is_header(names: Iterable[str]) -> bool:
    return {"utterance", "dialogue_id", "utterance_id"} <= {name.strip().lower() for name in names}


def repaired(text: str) -> str:
    """Text without its Windows-1252 debris, such as U+0092 for an apostrophe."""
    if text.isascii():
        return text
    from ftfy import fix_encoding

    return fix_encoding(text)
