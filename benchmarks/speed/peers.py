"""The whole command against the peer, on the same files."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

from benchmarks.speed import roberta, texts, tuning
from benchmarks.speed.documents import write_jsonl
from benchmarks.speed.features import analyze_command
from benchmarks.speed.timing import Setup, Timing, apart, process

OURS, PEER = "emotrace analyze", "RoBERTa-base, int8 ONNX"
_INPUTS: dict[str, tuple[Callable[[int], list[texts.Row]], int]] = {
    "MELD": (texts.meld, 10_000),
    "support": (texts.support, 2_300),
    "counselling": (texts.counselling, 1_400),
}


def measure(setup: Setup) -> Iterator[Timing]:
    folder = apart(tuning.exported)
    for chats, turns, words in apart(_write_inputs, setup):
        details = {"input": chats.stem, "words_per_turn": words}
        ours = analyze_command(setup, chats, "--format=jsonl", repeats=3)
        yield Timing(OURS, turns, *ours, details)
        settings = apart(tuning.fastest_settings, folder, chats)
        peer = process("-m", roberta.__name__, folder, chats, json.dumps(settings))
        yield Timing(PEER, turns, *peer, details | {"settings": settings._asdict()})


def _write_inputs(setup: Setup) -> list[tuple[Path, int, float]]:
    written = []
    for name, (rows_of, turns) in _INPUTS.items():
        rows, path = rows_of(setup.scaled(turns)), setup.folder / f"{name}.jsonl"
        write_jsonl(path, rows)
        written.append((path, len(rows), round(mean(len(row.text.split()) for row in rows), 1)))
    return written
