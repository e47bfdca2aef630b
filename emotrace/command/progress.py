"""A count of turns on standard error, for jobs long enough to need one."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def turn_counter(shares_terminal: bool) -> Iterator[Callable[[int], None]]:
    """Rewrites one line on a terminal, and adds a line now and then in a log.

    Results that go to the same terminal are their own progress, until they pause.
    """
    in_place = sys.stderr.isatty() and not shares_terminal
    interval = 0.5 if in_place else 10.0
    started = shown = time.monotonic()
    total = 0

    def count(turns: int) -> None:
        nonlocal total, shown
        total += turns
        if (now := time.monotonic()) - shown > interval:
            line = f"{total:,} turns analysed, {total / (now - started):,.0f} a second"
            print(line, end="\r" if in_place else "\n", file=sys.stderr, flush=True)
            shown = now

    try:
        yield count
    finally:
        if in_place and shown != started:
            print("\x1b[K", end="", file=sys.stderr, flush=True)
