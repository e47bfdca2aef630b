"""What a measurement is, and the ways of taking one."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

_SMALL = 100
_SLACK, _NOISE_SECONDS = 2, 0.25


class Setup(NamedTuple):
    folder: Path  # for scratch files
    model: Path
    scale: float

    def scaled(self, turns: int) -> int:
        return max(_SMALL, round(turns * self.scale))

    def sizes(self, usual: int) -> tuple[int, int, int]:
        """A small input, which shows the fixed cost; the usual one; and ten times that."""
        usual = max(2 * _SMALL, self.scaled(usual))
        return _SMALL, usual, 10 * usual


class Timing(NamedTuple):
    what: str
    turns: int
    seconds: float
    peak_mb: int | None = None  # only of a whole process
    details: dict[str, Any] | None = None  # only where the inputs differ in kind, and not in size


def seconds(work: Callable[..., object], *arguments: object) -> float:
    gc.freeze()  # so that the work is not charged for scanning the benchmark's own objects
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def process(*arguments: object, repeats: int = 1) -> tuple[float, int]:
    """The median seconds of a Python process, with that run's peak memory in MB."""
    runs = sorted(_run([sys.executable, *map(str, arguments)]) for _ in range(repeats))
    return runs[repeats // 2]


def _run(command: list[str]) -> tuple[float, int]:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        compiling = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed package is
        started = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors, env=compiling)
        _, status, usage = os.wait4(child.pid, 0)
        elapsed = time.perf_counter() - started
        if status:
            errors.seek(0)
            raise SystemExit(f"{' '.join(command)} failed:\n{errors.read().decode()}")
    return elapsed, usage.ru_maxrss // 1024


def apart(work: Callable[..., T], *arguments: object) -> T:
    """Call a function in a fresh process, as a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def collected(part: Callable[[Setup], Iterable[Timing]], setup: Setup) -> list[Timing]:
    """A part's timings, each printed as it is taken."""
    timings = []
    for each in part(setup):
        timings.append(each._replace(seconds=round(each.seconds, 4)))
        print(*filter(None, timings[-1]), sep="\t", flush=True)
    return timings


def series(timings: Iterable[Timing]) -> dict[str, list[Timing]]:
    """Each feature's timings, from its smallest input."""
    found: dict[str, list[Timing]] = {}
    for timing in sorted(timings, key=lambda each: each.turns):
        found.setdefault(timing.what, []).append(timing)
    return found


def superlinear(timings: Iterable[Timing]) -> list[str]:
    """The features whose largest input takes over twice what the two smaller ones predict."""
    sized = series(each for each in timings if each.details is None)
    return [what for what, own in sized.items() if len(own) == 3 and _bends(*own)]


def _bends(small: Timing, usual: Timing, large: Timing) -> bool:
    per_turn = max(0, usual.seconds - small.seconds) / (usual.turns - small.turns)
    predicted = small.seconds + per_turn * (large.turns - small.turns)
    return large.seconds > _SLACK * predicted + _NOISE_SECONDS
