"""The embedding cache: each distinct text is encoded once, across epochs and runs."""

import hashlib
import io
import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from emotrace.errors import EmotraceError

_TEXTS_PER_COMMIT = 1024


def _chunks(texts: list[str]) -> Iterable[list[str]]:
    return (texts[i : i + _TEXTS_PER_COMMIT] for i in range(0, len(texts), _TEXTS_PER_COMMIT))


class EmbeddingCache:
    """Remembers what `encode` returns, in memory and in an SQLite file.

    `identity` holds everything but the text that the result depends on. Each of the `chunks` of new
    texts is saved as soon as it is encoded. SQLite's transactions keep the file whole when a run is
    killed, or when several share it.
    """

    def __init__(
        self,
        path: Path,
        identity: Sequence[object],
        encode: Callable[[list[str]], list[np.ndarray]],
        chunks: Callable[[list[str]], Iterable[list[str]]] = _chunks,
    ) -> None:
        self._path = path
        self._identity = list(identity)
        self._encode, self._chunks = encode, chunks
        self._memory: dict[str, np.ndarray] = {}

    def __call__(self, texts: Sequence[str]) -> list[np.ndarray]:
        if absent := {text for text in texts if text not in self._memory}:
            try:
                self._fetch(absent)
            except sqlite3.Error as error:  # such as a full disk
                raise EmotraceError(f"{self._path}: {error}") from None
        return [self._memory[text] for text in texts]

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(json.dumps([*self._identity, text]).encode()).digest()

    def _fetch(self, texts: set[str]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=600)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS embeddings (key BLOB PRIMARY KEY, npy BLOB)")
            for text in texts:
                query = "SELECT npy FROM embeddings WHERE key = ?"
                for (npy,) in store.execute(query, [self._key(text)]):
                    self._memory[text] = np.load(io.BytesIO(npy), allow_pickle=False)
            new = sorted(texts - self._memory.keys(), key=lambda text: (len(text), text))
            chunks = list(self._chunks(new))
            for chunk in tqdm(chunks, "Encoding", disable=len(chunks) < 2 or None, leave=False):
                self._memory.update(zip(chunk, self._encode(chunk), strict=True))
                rows = [(self._key(text), _npy(self._memory[text])) for text in chunk]
                with store:
                    store.executemany("INSERT OR IGNORE INTO embeddings VALUES (?, ?)", rows)


def _npy(array: np.ndarray) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()
