"""Which turns say much the same thing."""

import re
import zlib
from collections.abc import Sequence

import numpy as np

_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963])+")  # \w lacks Devanagari's vowel signs
_STEM = 5  # letters, so that "refunds" is "refund"
_BUCKETS = 1024
_FITTED_ON = 5_000


class Embedding:
    """Unit vectors whose products are the mean of two cosines: of turn vectors, and of words.

    An emotion model's turn vectors differ mostly by emotion, so they are whitened to bring out
    their topic. Words are hashed, and weighted by their rarity.
    """

    def __init__(self, texts: Sequence[str], vectors: Sequence[np.ndarray]) -> None:
        step = 1 + len(texts) // _FITTED_ON
        sample = np.array(vectors[::step])
        self._mean = sample.mean(0)
        centred = sample - self._mean
        variances, axes = np.linalg.eigh(centred.T @ centred)
        self._whitening = axes / np.sqrt(variances.clip(0) + variances.mean() + 1e-9)
        self._rarity = np.log((2 + len(sample)) / (1 + _words(texts[::step]).sum(0)))

    def __call__(self, texts: Sequence[str], vectors: Sequence[np.ndarray]) -> np.ndarray:
        parts = (np.array(vectors) - self._mean) @ self._whitening, _words(texts) * self._rarity
        return unit(np.hstack([unit(part) for part in parts]))


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-9)


def _words(texts: Sequence[str]) -> np.ndarray:
    present = np.zeros((len(texts), _BUCKETS), np.float32)
    for row, text in zip(present, texts, strict=True):
        words = _WORD.findall(text.casefold())
        row[[zlib.crc32(word[:_STEM].encode()) % _BUCKETS for word in words]] = 1
    return present
