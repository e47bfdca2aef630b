"""Times one Python interface on one file, and prints the seconds. Start-up is not counted."""

import io
import statistics
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from emotrace import Analyzer, read, report


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(interface: str, path: str, option: str = "") -> float:
    if interface == "read":
        return _seconds(lambda: deque(read(path), 0))
    analyzer, conversations = Analyzer(), list(read(path))
    turns = [(turn.speaker, turn.text) for each in conversations for turn in each.turns]
    analyzer.segment("Warming up.")
    match interface:
        case "analyze":
            return _seconds(lambda: deque(map(analyzer.analyze, conversations), 0))
        case "analyze_many":
            return _seconds(lambda: deque(analyzer.analyze_many(conversations), 0))
        case "segment":
            return _seconds(lambda: analyzer.segment(" ".join(text for _, text in turns)))
        case "write":
            analyses = list(analyzer.analyze_many(conversations))
            return _seconds(lambda: report.write(analyses, option, io.StringIO()))
        case "live":  # the median over the same 200 turns, after `option` others
            live = analyzer.live()
            for turn in turns[200 : 200 + int(option)]:
                live.add(*turn)
            return statistics.median(_seconds(partial(live.add, *turn)) for turn in turns[:200])
    raise ValueError(interface)


if __name__ == "__main__":
    print(measure(*sys.argv[1:]))
