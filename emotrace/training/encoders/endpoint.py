"""An embeddings service, in OpenAI's protocol."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from emotrace.errors import EmotraceError
from emotrace.training.server import Server

# Gemini takes 100 texts a request. Voyage's free tier takes 10,000 tokens a minute, which a larger
# request could never meet; a token is about four bytes of English, and three of romanised Hindi.
BATCH_TEXTS = 100
BATCH_BYTES = 24_000


@dataclass
class Endpoint:
    """One vector for each text, from a service such as Voyage AI.

    `url` is the base URL, without `/embeddings`. `input_type` is Voyage's "document" or "query".
    """

    url: str
    model: str
    input_type: str | None = None

    def embed(self, texts: list[str]) -> list[np.ndarray]:
        """Return float32 vectors in the order of `texts`."""
        # No encoding_format is sent: plain numbers are every service's default, and Voyage does
        # not share OpenAI's name for them.
        request = {"model": self.model}
        if self.input_type:
            request["input_type"] = self.input_type
        vectors: list[np.ndarray] = []
        with closing(Server(self.url, "EMBEDDINGS_API_KEY")) as server:
            for batch in batches([text or " " for text in texts]):  # an empty text is refused
                read = partial(_vectors, count=len(batch))
                vectors.extend(server.post("/embeddings", {**request, "input": batch}, read))
        if len({vector.shape for vector in vectors}) > 1:
            raise EmotraceError(f"{self.url} sent vectors of different sizes.")
        return vectors


def batches(texts: list[str]) -> Iterator[list[str]]:
    """The texts in order, as many at a time as one request may hold."""
    batch: list[str] = []
    total = 0
    for text in texts:
        size = len(text.encode())
        if batch and (len(batch) == BATCH_TEXTS or total + size > BATCH_BYTES):
            yield batch
            batch, total = [], 0
        batch.append(text)
        total += size
    if batch:
        yield batch


def _vectors(answer: Any, count: int) -> np.ndarray:
    rows = [{"index": 0} | row for row in answer["data"]]  # Gemini leaves out an index of 0
    rows.sort(key=lambda row: row["index"])
    if [row["index"] for row in rows] != list(range(count)):
        raise EmotraceError(f"something other than one vector for each of {count} texts")
    vectors = np.array([row["embedding"] for row in rows], dtype=np.float32)
    if vectors.ndim != 2 or not vectors.size or not np.isfinite(vectors).all():
        raise EmotraceError("vectors that are not lists of finite numbers")
    return vectors
