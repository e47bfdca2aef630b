"""Mending public text, and removing what points to a real person."""

import re

from emotrace.corpora.parsing import repair

_LINK = r"(?:https? ?:? ?//|www\.)(?: ?t[ .]*co ?/ ?)?\S*"
_ADDRESS = r"[\w.+-]+@[\w-]+\.[\w.]+|\b\d{1,3}(?:\.\d{1,3}){3}\b|\+?\d[\d -]{8,}\d"
_HANDLE = r"(?:\bRT )?@ ?\w+(?: _ \w+| _)*|\^ ?[A-Za-z]+\s*$"
_PERSONAL = re.compile(f"{_LINK}|{_ADDRESS}|{_HANDLE}")
_LOOSE = re.compile(r" (?=[.,!?;:](?:\s|$|\.))| (?='(?:s|t|m|d|re|ve|ll)\b)| (?=n't\b)")
_SPACED_APOSTROPHE = re.compile(r" ?' (?=(?:s|t|m|d|re|ve|ll)\b)", re.IGNORECASE)


def anonymous(text: str) -> str:
    """A text without its handles, addresses, telephone numbers and links.

    >>> anonymous("@Shop mail ana@example.org or see https://example.org/a now ^Ben")
    'mail or see now'
    """
    return " ".join(_PERSONAL.sub(" ", repair(text)).split())


def detokenised(text: str) -> str:
    """A text that its corpus stores as tokens, spaced as people type.

    >>> detokenised("Don 't go , it ' s late !")
    "Don't go, it's late!"
    """
    return _LOOSE.sub("", _SPACED_APOSTROPHE.sub("'", " ".join(repair(text).split())))
