"""Holding text out of training, and keeping it out."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from emotrace.corpora.records import Record
from emotrace.corpora.replies import normalise

_VALIDATION_ONE_IN = 12
_DISTINCTIVE_WORDS = 6  # a shorter turn, such as "Hi.", recurs in unrelated dialogues
_SHARED_PERCENT = 80


def split_of(record: Record) -> str:
    """For a corpus with no splits of its own. Copies and prefixes of a dialogue fall together."""
    opening = "".join(record.texts[:2])
    return "train" if zlib.crc32(opening.encode()) % _VALIDATION_ONE_IN else "val"


class HeldOut:
    """The validation and test texts of some corpora, given as (corpus, text).

    >>> held = HeldOut([("tales", "The old dog ran off into the dark wood.")])
    >>> held.leaks(["the old cat ran off into the dark wood"], "chats")
    True
    """

    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        self._owners: dict[str, set[str]] = defaultdict(set)
        for corpus, text in set(texts):
            self._owners[normalise(text)].add(corpus)
        self._owners.pop("", None)
        self._counts = Counter(word for key in self._owners for word in set(key.split()))
        self._by_rare_word = defaultdict(list)
        for key, owners in self._owners.items():
            for word in self._rarest(words := set(key.split())):
                self._by_rare_word[word].append((words, owners))
        self._matches: dict[str, tuple[set[str], int]] = {}

    def leaks(self, texts: Sequence[str], corpus: str) -> bool:
        """Whether a record of this corpus holds a text that another holds out, or nearly does."""
        shortest = 1 if len(texts) == 1 else _DISTINCTIVE_WORDS
        matches = map(self._match, texts)
        return any(size >= shortest and owners - {corpus} for owners, size in matches)

    def _match(self, text: str) -> tuple[set[str], int]:
        """The corpora that hold out the text or one near it, and how many words it has."""
        if text not in self._matches:
            key = normalise(text)
            owners, words = set(self._owners.get(key, ())), set(key.split())
            for word in self._rarest(words):
                for others, theirs in self._by_rare_word.get(word, ()):
                    if 100 * len(words & others) >= _SHARED_PERCENT * max(len(words), len(others)):
                        owners |= theirs
            self._matches[text] = owners, len(key.split())
        return self._matches[text]

    def _rarest(self, words: set[str]) -> list[str]:
        """Two texts that are near each other share one of these, so no others need comparing."""
        if len(words) < _DISTINCTIVE_WORDS:
            return []
        spare = len(words) * (100 - _SHARED_PERCENT) // 100
        return sorted(words, key=lambda word: (self._counts[word], word))[: spare + 1]
