"""Models that are reached over HTTP, in OpenAI's protocol."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

import numpy as np
import openai

from emotrace.errors import EmotraceError

T = TypeVar("T")

# The client backs off from 0.5 s to 8 s, or waits as long as Retry-After asks.
RETRIES = 6
# Voyage's tightest limits are 128 texts and 120,000 tokens a request. No token is shorter than a
# byte, and the margin leaves room for the instruction that Voyage puts before each text.
BATCH_TEXTS = 128
BATCH_BYTES = 100_000


class Server:
    """A connection that retries 429 and 5xx, and whose errors never show the key."""

    def __init__(self, url: str, key_variable: str) -> None:
        if not re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?(/[!-~]*)?", url):
            raise EmotraceError("The server's URL must look like http://localhost:8000/v1.")
        self._url = url
        self._key_variable = key_variable
        self._key = os.environ.get(key_variable, "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise EmotraceError(f"The key in {key_variable} has characters that HTTP cannot send.")
        # Whatever is left unsaid, the client takes from the user's OpenAI account settings.
        self._headers: dict[str, str | openai.Omit] = {
            "Authorization": f"Bearer {self._key}" if self._key else openai.Omit(),
            "OpenAI-Organization": openai.Omit(),
            "OpenAI-Project": openai.Omit(),
        }
        self._client = openai.OpenAI(base_url=url, api_key="unused", max_retries=RETRIES)

    def post(self, path: str, body: dict[str, Any], read: Callable[[Any], T]) -> T:
        """Send `body` and give the JSON answer to `read`, which raises if it is unfit."""
        # The causes are dropped because a server may quote the key back.
        try:
            answer = self._client.post(
                path, body=body, cast_to=bytes, options={"headers": self._headers}
            )
        except openai.APIStatusError as error:
            status = error.status_code
            hint = f" Check the key in {self._key_variable}." if status in (401, 403) else ""
            reason = self._quote(error.response.content)
            raise EmotraceError(f"{self._url} answered {status}: {reason}.{hint}") from None
        except openai.APIConnectionError:
            raise EmotraceError(f"{self._url} does not answer. Is the server up?") from None
        try:
            return read(json.loads(answer))
        except (ValueError, LookupError, TypeError) as error:
            fault = error if isinstance(error, EmotraceError) else "an unusable answer"
            raise EmotraceError(f"{self._url} sent {fault}: {self._quote(answer)}") from None

    def close(self) -> None:
        self._client.close()

    def _quote(self, answer: bytes) -> str:
        text = answer.decode(errors="replace")
        if self._key:
            text = text.replace(self._key, "[key]")
        return repr(text[:300])


class Endpoint:
    """One vector for each text, from a service such as Voyage AI.

    `url` is the base URL, without `/embeddings`. `input_type` is Voyage's "document" or "query".
    """

    def __init__(
        self,
        url: str,
        model: str,
        key_variable: str = "EMBEDDINGS_API_KEY",
        input_type: str | None = None,
    ) -> None:
        self.url = url
        self.model = model
        self.key_variable = key_variable
        self.input_type = input_type

    def embed(self, texts: list[str]) -> list[np.ndarray]:
        """Return float32 vectors in the order of `texts`."""
        # No encoding_format is sent: plain numbers are every service's default, and Voyage does
        # not share OpenAI's name for them.
        request = {"model": self.model}
        if self.input_type:
            request["input_type"] = self.input_type
        vectors: list[np.ndarray] = []
        with closing(Server(self.url, self.key_variable)) as server:
            for batch in _batches([text or " " for text in texts]):  # an empty text is refused
                read = partial(_vectors, count=len(batch))
                vectors.extend(server.post("/embeddings", {**request, "input": batch}, read))
        if len({vector.shape for vector in vectors}) > 1:
            raise EmotraceError(f"{self.url} sent vectors of different sizes.")
        return vectors


def _batches(texts: list[str]) -> Iterator[list[str]]:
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
    rows = sorted(answer["data"], key=lambda row: row["index"])
    if [row["index"] for row in rows] != list(range(count)):
        raise EmotraceError(f"something other than one vector for each of {count} texts")
    vectors = np.array([row["embedding"] for row in rows], dtype=np.float32)
    if vectors.ndim != 2 or not vectors.size or not np.isfinite(vectors).all():
        raise EmotraceError("vectors that are not lists of finite numbers")
    return vectors
