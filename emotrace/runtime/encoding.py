"""The encoder's pass over a batch of texts, which gives their spans and their turn vectors."""

from collections.abc import Iterable
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np

from emotrace.results import Span
from emotrace.runtime.bundle import PADDING, Bundle
from emotrace.runtime.passes import plan
from emotrace.runtime.spans import decode_spans
from emotrace.runtime.threads import shared_pool

# Rows of whole vectors are faster, and more padding cannot change the order of their sums.
_LANES = 4


class Encoded(NamedTuple):
    vector: np.ndarray
    spans: list[Span]


class Encoding:
    """Starts on the pool when it is made, so that the caller can work until it needs `result`.

    A repeated text is encoded once, and no text's result depends on the others.
    """

    def __init__(self, bundle: Bundle, texts: Iterable[str], threads: int) -> None:
        self._bundle = bundle
        self._texts = list(dict.fromkeys(texts))
        self._tokens = bundle.tokenizer(self._texts)
        self._windows = [window for each in self._tokens for window in each.windows]
        lengths, pool = [len(window) for window in self._windows], shared_pool(threads)
        self._passes = plan(lengths, threads, bundle.manifest.takes_padding)
        inputs = [self._ids(numbers) for numbers in self._passes]
        self._futures = [pool.submit(bundle.encoder, ids) for ids in inputs] if pool else []
        self._outputs = map(Future.result, self._futures) if pool else map(bundle.encoder, inputs)

    def _ids(self, numbers: list[int]) -> np.ndarray:
        rows = [self._windows[number] for number in numbers]
        width = len(rows[0])
        if self._bundle.manifest.takes_padding:
            width = min(width + -width % _LANES, self._bundle.tokenizer.longest)
        return np.array([row + [PADDING] * (width - len(row)) for row in rows])

    def cancel(self) -> None:
        """Drop the passes that have not started."""
        for future in self._futures:
            future.cancel()

    def result(self) -> dict[str, Encoded]:
        """An entry for each text that has anything to read."""
        if not self._windows:
            return {}
        manifest, content = self._bundle.manifest, self._bundle.tokenizer.content
        sizes = np.array([len(window[content]) for window in self._windows])
        firsts = np.cumsum(sizes) - sizes
        logits = np.empty((sizes.sum(), len(manifest.graph_labels)), dtype=np.float32)
        boundaries = np.empty(len(logits), dtype=np.float32)
        pooled = []
        for numbers, (emotions, opens, vectors) in zip(self._passes, self._outputs, strict=True):
            steps = np.arange(opens.shape[1])
            real = steps < sizes[numbers, None]
            places = (firsts[numbers, None] + steps)[real]
            logits[places], boundaries[places] = emotions[real], opens[real]
            pooled.append(vectors)
        for adapter in self._bundle.adapters:
            logits = adapter.token_logits(logits)
        spans = decode_spans(
            self._texts,
            self._tokens,
            logits,
            boundaries,
            manifest.labels,
            manifest.span_temperature,
        )

        read = [i for i, each in enumerate(self._tokens) if each.size]
        counts = np.array([len(self._tokens[i].windows) for i in read])
        starts = np.cumsum(counts) - counts
        weights = sizes[:, None].astype(np.float32)
        windows = np.concatenate(pooled)[np.argsort(np.concatenate(self._passes))]
        means = np.add.reduceat(windows * weights, starts) / np.add.reduceat(weights, starts)
        return {
            self._texts[i]: Encoded(mean, spans[i]) for i, mean in zip(read, means, strict=True)
        }
