"""Asking a chat server for many replies at once, and keeping each as it comes."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.training.server import Server

# One failed request is bad luck. This many in a row mean that the rest would fail too.
FAILURES_IN_A_ROW = 5


@dataclass(frozen=True)
class Chat:
    server: Server
    model: str
    sampling: dict[str, float]  # only what the user set, since reasoning models refuse the rest

    def collect(self, prompts: dict[Path, str], concurrency: int) -> int:
        """Write each prompt's reply to its path, unless it is there. Return how many failed."""
        console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        pool = ThreadPoolExecutor(concurrency)
        failures = streak = 0
        try:
            requests = [
                pool.submit(self._ask, prompt, path)
                for path, prompt in prompts.items()
                if not path.exists()
            ]
            for request in track(
                as_completed(requests), "Prompting", len(requests), console=console, transient=True
            ):
                try:
                    request.result()
                    streak = 0
                except EmotraceError as error:
                    failures += 1
                    streak += 1
                    if streak == FAILURES_IN_A_ROW or failures == len(prompts):
                        raise
                    console.print(f"Left for the next run: {error}")
        finally:
            pool.shutdown(cancel_futures=True)
        return failures

    def _ask(self, prompt: str, path: Path) -> None:
        request = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        reply = self.server.post("/chat/completions", request | self.sampling, _content)
        with replacing(path) as scratch:
            scratch.write_text(reply, encoding="utf-8", errors="replace")


def _content(answer: Any) -> str:
    content = answer["choices"][0]["message"]["content"]
    if not isinstance(content, str) or not content.strip():
        raise EmotraceError("a reply with no text")
    return content
