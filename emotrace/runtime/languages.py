"""Whether a text is in English or Hindi, or in a language that the model cannot read.

Each word gives the log odds that it comes from another language, in two ways. The strict odds are
for a language like those in the tables, and can settle a short sentence. The loose odds are for any
language at all: they rise with every word that is rare in English and Hindi, and so need a longer
text. Odds for another language are capped lower than odds against, so a doubtful text is read.
`datamodules.languages` builds the tables.
"""

import re
import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

LANGUAGES = ["en", "hi"]
TABLES = Path(__file__).with_name("languages.npz")
SYMBOLS = 28  # a word's edge, a to z, and any other letter

# In log odds: what settles a conversation, and what settles a turn whatever surrounds it.
_ENOUGH_STRICT, _ENOUGH_LOOSE, _CERTAIN = 8, 20, 24
_DOUBT = 3  # how much more a readable turn weighs than another
# The least and most that one word gives: when known, spelt out, capitalised or merely rare.
_LEAST, _MOST, _MOST_SPELT, _MOST_NAME, _MOST_RARE = -8, 4, 2.5, 2, 1.5
_FAMILIAR = -2

_CHUNK = re.compile(r"(\S{1,40})\S*")  # cut short, as chunks are cached
_QUOTED = re.compile(r'```.*?```|`[^`\n]+`|["“«][^"“”«»\n]{1,300}["”»]', re.DOTALL)
_DEVANAGARI = "\u0900-\u0963\u0971-\u097f"
_LATIN = "a-zA-Z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff"
# Letters between punctuation. A handle, tag, path, address or order number is not a word.
_WORD = re.compile(
    rf"[^\w@#/\\<$:-]*([{_LATIN}{_DEVANAGARI}]+(?:['-][{_LATIN}]+)*+)(?!\(|[^\w]*\w)[^/\\=>]*"
)
_DRAWN = frozenset("_()^•")  # found in emoticons
_STRETCHED = re.compile(r"(.)\1\1+")


class Tables(NamedTuple):
    hashes: np.ndarray  # of the known words, in order
    log_odds: np.ndarray  # [words; strict, loose]
    trigrams: np.ndarray  # [English, Hinglish, other; SYMBOLS ** 3] log P(letter | two before)


class Evidence(NamedTuple):
    strict: float
    loose: float
    familiar_words: float  # plainly English or Hindi
    unknown_words: float  # in a script that is neither Latin nor Devanagari

    @property
    def is_unreadable(self) -> bool:
        return self.strict >= _CERTAIN or self.unknown_words > self.familiar_words


@dataclass(slots=True)
class Tally:
    """The evidence of a conversation so far. No one turn, however long, outweighs many."""

    strict: float = 0
    loose: float = 0

    def add(self, turn: Evidence) -> None:
        strict, loose = (_CERTAIN, _CERTAIN) if turn.is_unreadable else turn[:2]
        self.strict += _weight(strict)
        self.loose += _weight(loose)

    @property
    def is_unreadable(self) -> bool:
        return self.strict >= _ENOUGH_STRICT or self.loose >= _ENOUGH_LOOSE


def _weight(log_odds: float) -> float:
    return min(log_odds, _CERTAIN) if log_odds > 0 else _DOUBT * max(log_odds, -_CERTAIN)


def word_in(chunk: str) -> str | None:
    """The word in a stretch without white space, if it is one.

    >>> [word_in(each) for each in ("¿Qué?", "Don’t", "sooo😭", "@ana", "A-1042", "a.out")]
    ['Qué', "Don't", 'so', None, None, None]
    """
    found = _WORD.fullmatch(unicodedata.normalize("NFKC", chunk.replace("’", "'")))
    return _STRETCHED.sub(r"\1", found[1]) if found else None


def word_hash(word: str) -> int:
    return zlib.crc32(word.encode())


def trigrams(word: str) -> Iterator[int]:
    """Each letter of a lower-case word, and its end, numbered together with the two before."""
    number = 0
    for code in (*word.replace("'", "").replace("-", "").encode("ascii", "replace"), 96):
        number = number % SYMBOLS**2 * SYMBOLS + (code - 96 if code >= 96 else SYMBOLS - 1)
        yield number


def is_devanagari(word: str) -> bool:
    return "\u0900" <= word[0] <= "\u097f"


class Detector:
    def __init__(self, tables: Tables) -> None:
        self._hashes, self._log_odds = tables.hashes.data, tables.log_odds
        self._trigrams = [each.data for each in tables.trigrams.astype(np.float32)]
        self._weigh = lru_cache(maxsize=1 << 15)(self._chunk)

    def __call__(self, text: str) -> Evidence:
        """A repeated word counts once. What is quoted counts only if there is little else."""
        own = _QUOTED.sub(" ", text)
        evidence = self._sum(own)
        return evidence if evidence.familiar_words or own == text else self._sum(text)

    def _sum(self, text: str) -> Evidence:
        chunks = _CHUNK.findall(text)
        if len(chunks) > 1 and chunks[1].islower():  # so the first capital is hardly a name's
            chunks[0] = chunks[0].lower()
        weights = map(self._weigh, dict.fromkeys(chunks))
        return Evidence(*map(sum, zip((0, 0, 0, 0), *weights, strict=True)))

    def _chunk(self, chunk: str) -> tuple[float, float, float, float]:
        if (word := word_in(chunk)) is None:
            return 0, 0, 0, 0 if chunk.isascii() else _unknown_words(chunk)
        lower = word.lower()
        is_name = word != lower and not word.isupper()
        place = bisect_left(self._hashes, key := word_hash(lower))
        if place < len(self._hashes) and self._hashes[place] == key:
            strict, loose = self._log_odds[place].tolist()
        elif is_name or is_devanagari(word):
            return 0, 0, 0, 0
        else:
            numbers = list(trigrams(lower))
            english, hinglish, other = (sum(map(t.__getitem__, numbers)) for t in self._trigrams)
            strict = max(-_MOST_SPELT, min(other - max(english, hinglish), _MOST_SPELT))
            loose = _MOST_RARE
        strict = max(_LEAST, min(strict, _MOST_NAME if is_name else _MOST))
        loose = max(strict, min(loose, 0 if is_name else _MOST_RARE))
        return strict, loose, strict <= _FAMILIAR, 0


def _unknown_words(chunk: str) -> float:
    """About how many words of an unknown script a chunk holds.

    What may be a name counts half. An emoticon or a lone letter does not count.

    >>> [_unknown_words(each) for each in ("да!", "Иван", "我很难过", "ಠ_ಠ", "(ツ)", "π")]
    [1, 0.5, 1.0, 0, 0, 0]
    """
    chunk = unicodedata.normalize("NFKC", chunk)
    letters = [
        each
        for each in chunk
        if unicodedata.category(each) in ("Lo", "Ll", "Lu")
        and not unicodedata.name(each, "").startswith(("LATIN", "DEVANAGARI"))
    ]
    if not letters or (not _DRAWN.isdisjoint(chunk) and len(set(letters)) < 5):
        return 0
    if unicodedata.east_asian_width(letters[0]) == "W":  # written without spaces
        return len(letters) / 4
    return 0 if len(letters) == 1 else 0.5 if chunk.istitle() else 1


@cache
def detector() -> Detector:
    with np.load(TABLES) as stored:
        return Detector(Tables(**stored))
