"""Each feature on a small input, the usual one, and ten times that."""

import io
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import starmap

from benchmarks.speed import texts
from benchmarks.speed.documents import DOCUMENTS, write_csv, write_dialogue, write_jsonl
from benchmarks.speed.exports import EXPORTS
from benchmarks.speed.timing import Setup, Timing, process, seconds
from emotrace import Analysis, Analyzer, adapt, evaluate, read, report
from emotrace.readers import Tally
from emotrace.report.triggers import trigger_groups

ONE_LINE, LIVE = "analyze --text", "live.add"
READERS = DOCUMENTS | EXPORTS


def analyze_command(setup: Setup, *arguments: object, repeats: int = 1) -> tuple[float, int]:
    return process("-m", "emotrace", "analyze", *arguments, "--model", setup.model, repeats=repeats)


def command(setup: Setup) -> Iterator[Timing]:
    line = "I got the job, but I'm scared of moving."
    yield Timing(ONE_LINE, 1, *analyze_command(setup, "--text", line, repeats=5))
    many, one = setup.folder / "many.jsonl", setup.folder / "one.txt"
    for size in setup.sizes(2_000):
        write_jsonl(many, texts.meld(size))
        write_dialogue(one, texts.meld(size))
        for what, arguments in {
            "analyze, many conversations": (many, "--format=jsonl"),
            "analyze, one conversation": (one, "--format=jsonl"),
            "analyze --per conversation": (many, "--per=conversation"),
        }.items():
            yield Timing(what, size, *analyze_command(setup, *arguments))


def python(setup: Setup) -> Iterator[Timing]:
    analyzer, sizes = Analyzer(setup.model), setup.sizes(1_000)
    for work in _calls(analyzer, setup, sizes[0]).values():
        work()  # for its imports
    for size in sizes:
        for what, work in _calls(analyzer, setup, size).items():
            yield Timing(what, size, seconds(work))


def _calls(analyzer: Analyzer, setup: Setup, size: int) -> dict[str, Callable[[], object]]:
    rows, labelled = texts.meld(size), setup.folder / "labelled.csv"
    write_csv(labelled, rows)
    chats, turns = list(read(labelled)), [(row.speaker, row.text) for row in rows]
    return {
        "analyze_many": lambda: _exhaust(analyzer.analyze_many(chats)),
        "analyze, for each conversation": lambda: _exhaust(map(analyzer.analyze, chats)),
        "segment, as one text": partial(analyzer.segment, " ".join(row.text for row in rows)),
        LIVE: lambda: _exhaust(starmap(analyzer.live().add, turns)),
        "evaluate": partial(evaluate, labelled, setup.model),
        "adapt": partial(adapt, labelled, setup.model),
    }


def readers(setup: Setup) -> Iterator[Timing]:
    sizes = setup.sizes(2_000)
    rows = texts.meld(sizes[-1])
    for name, (suffix, write) in READERS.items():
        for size in sizes:
            path, tally = setup.folder / f"{size}{suffix}", Tally()
            write(path, rows[:size])
            if size == sizes[0]:
                _exhaust(read(path))  # for its imports
            elapsed = seconds(_exhaust, read(path, tally=tally))
            if tally.turns < size / 2:  # fewer than all, as some join a speaker's adjacent turns
                sys.exit(f"{name}: only {tally.turns:,} of {size:,} turns were read")
            yield Timing(name, size, elapsed)


def outputs(setup: Setup) -> Iterator[Timing]:
    calls = {format: partial(_write, format) for format in report.FORMATS}
    calls["concern, as csv"] = partial(_write, "csv", per="conversation")
    for number, (size, analyses) in enumerate(analysed(setup)):
        for what, work in (calls | {"trigger groups": trigger_groups}).items():
            if number == 0:
                work(analyses)  # for its imports
            yield Timing(what, size, seconds(work, analyses))


def analysed(setup: Setup) -> Iterator[tuple[int, list[Analysis]]]:
    """The largest size is ten copies of the usual one, marked so that their texts differ."""
    small, usual, large = setup.sizes(10_000)
    analyzer, path = Analyzer(setup.model), setup.folder / "analysed.jsonl"
    for size in (small, usual):
        write_jsonl(path, texts.meld(size))
        analyses = list(analyzer.analyze_many(read(path)))
        yield size, analyses
    yield large, [_copy(each, mark) for mark in range(large // usual) for each in analyses]


def _copy(analysis: Analysis, mark: int) -> Analysis:
    turns = [replace(turn, text=f"{turn.text} {mark}") for turn in analysis.turns]
    return replace(analysis, id=f"{analysis.id}-{mark}", turns=turns)


def _write(format: str, analyses: list[Analysis], per: str = "turn") -> None:
    stream = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="")
    report.write(analyses, format, stream, per=per)


def _exhaust(results: Iterable[object]) -> None:
    deque(results, 0)
