"""A model server that speaks OpenAI's protocol."""

import json
import os
import re
import time
from collections.abc import Callable
from typing import Any, TypeVar

import openai

from emotrace.errors import EmotraceError

T = TypeVar("T")

# The client backs off from 0.5 s to 8 s, or waits as long as Retry-After asks.
RETRIES = 6
# Those retries span 20 s, and rate limits go by the minute: the seconds to wait between rounds.
RATE_LIMIT_PAUSES = (45, 60)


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
            answer = self._send(path, body)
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

    def _send(self, path: str, body: dict[str, Any]) -> bytes:
        pauses = list(RATE_LIMIT_PAUSES)
        while True:
            try:
                return self._client.post(
                    path, body=body, cast_to=bytes, options={"headers": self._headers}
                )
            except openai.RateLimitError as error:
                if not pauses or error.code == "insufficient_quota":
                    raise
                time.sleep(pauses.pop(0))

    def close(self) -> None:
        self._client.close()

    def _quote(self, answer: bytes) -> str:
        text = answer.decode(errors="replace")
        if self._key:
            text = text.replace(self._key, "[key]")
        return repr(text[:300])
