"""From token logits to spans, across a whole batch at once."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from emotrace.results import Span
from emotrace.runtime.probability import rounded, softmax
from emotrace.runtime.tokens import Tokens

_SMALL_BATCH = 512  # words, with their padding


def viterbi(emissions: np.ndarray, boundaries: np.ndarray) -> np.ndarray:
    """The labelling of each sequence with the highest score.

    A labelling earns `emissions[b, t, label]` at each position, and `boundaries[b, t]` wherever
    its label differs from the one before.

    >>> viterbi(np.array([[[2.0, 0], [0, 1], [2, 0]]]), np.full((1, 3), -1.0))
    array([[0, 0, 0]])
    """
    batch, length, labels = emissions.shape
    changes = 1 - np.eye(labels, dtype=emissions.dtype)
    best = emissions[:, 0]
    origins = np.zeros((length, batch, labels), dtype=np.intp)
    for t in range(1, length):
        moves = best[:, None, :] + boundaries[:, t, None, None] * changes  # [batch, to, from]
        origins[t] = moves.argmax(axis=2)
        best = moves.max(axis=2) + emissions[:, t]
    path = np.empty((batch, length), dtype=np.intp)
    path[:, -1] = best.argmax(axis=1)
    rows = np.arange(batch)
    for t in range(length - 1, 0, -1):
        path[:, t - 1] = origins[t, rows, path[:, t]]
    return path


def _label_words(emissions: np.ndarray, boundaries: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Run Viterbi over texts laid end to end, with `counts` words each."""
    path = np.empty(len(emissions), dtype=np.intp)
    firsts = np.cumsum(counts) - counts
    # Texts within a factor of two are padded together, and so are all the texts of a small batch.
    size_classes = np.frexp(np.maximum(counts, _SMALL_BATCH // len(counts)))[1] * (counts > 0)
    for size_class in set(size_classes.tolist()) - {0}:
        members = size_classes == size_class
        steps = np.arange(counts[members].max())
        real = steps < counts[members, None]
        words = np.where(real, firsts[members, None] + steps, 0)
        padded = viterbi(emissions[words] * real[..., None], boundaries[words] * real)
        path[words[real]] = padded[real]
    return path


def decode_spans(
    texts: Sequence[str],
    tokens: Sequence[Tokens],
    logits: np.ndarray,
    boundaries: np.ndarray,
    labels: Sequence[str],
    temperature: float = 1.0,
) -> list[list[Span]]:
    """Cover each text with spans, such that neighbours differ in emotion.

    `logits` [tokens, labels] and `boundaries` [tokens] hold the texts' tokens end to end. With
    boundaries of zero, each word takes its best label. A span's score is the probability of its
    emotion under the mean of its tokens' logits.
    """
    spans: list[list[Span]] = [[] for _ in texts]
    if not len(logits):
        return spans
    counts = np.array([len(each.words) for each in tokens])
    sizes = np.array([each.size for each in tokens])
    owners = np.repeat(np.arange(len(texts)), counts)
    words = np.fromiter(chain.from_iterable(each.words for each in tokens), dtype=np.intp)
    words += (np.cumsum(sizes) - sizes)[owners]
    offsets = np.fromiter(chain.from_iterable(each.offsets for each in tokens), dtype=np.intp)
    path = _label_words(np.add.reduceat(logits, words), boundaries[words], counts)

    heads = np.flatnonzero(np.diff(path, prepend=-1) | np.diff(owners, prepend=-1))
    lengths = np.diff(words[heads], append=len(logits))
    means = np.add.reduceat(logits, words[heads]) / lengths[:, None]
    scores = softmax(means / temperature)[np.arange(len(heads)), path[heads]]
    is_last = np.diff(owners[heads], append=-1) != 0
    stops = np.where(is_last, np.iinfo(np.intp).max, np.roll(offsets[heads], -1))
    columns = (owners[heads], offsets[heads], stops, path[heads])
    for owner, start, stop, label, score in zip(
        *(column.tolist() for column in columns), rounded(scores), strict=True
    ):
        text = texts[owner][start:stop].rstrip()
        spans[owner].append(Span(start, start + len(text), text, labels[label], score))
    return spans
