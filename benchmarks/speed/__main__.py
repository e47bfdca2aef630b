"""Runs every measurement in a fresh process, then writes results/speed.json and the docs' table."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import inputs
from emotrace import report
from emotrace.training.paths import data_folder

INTERFACES, PEERS = "benchmarks.speed.interfaces", "benchmarks.speed.peers"
SMALL, LARGE, HUGE = 100, 10_000, 100_000


class Run(NamedTuple):
    seconds: float
    peak_mb: int
    output: str


class Row(NamedTuple):
    section: str
    what: str
    size: str
    seconds: float
    peak_mb: int


def python(*arguments: object, **environment: str) -> Run:
    """A child's peak memory starts from its parent's, so this process never loads a model."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        command, started = [sys.executable, *map(str, arguments)], time.perf_counter()
        child = subprocess.Popen(
            command, stdout=output, stderr=errors, env=os.environ | environment
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        errors.seek(0)
        output.seek(0)
        if status:
            raise SystemExit(f"{' '.join(command)} failed:\n{errors.read().decode()}")
        return Run(seconds, usage.ru_maxrss // 1024, output.read(4096).decode(errors="ignore"))


def analyze(*arguments: object, repeats: int = 3) -> Run:
    runs = sorted(python("-m", "emotrace", "analyze", *arguments) for _ in range(repeats))
    return runs[repeats // 2]


def write_inputs(folder: Path) -> None:
    names = (f"meld/{split}_sent_emo.csv" for split in ("train", "dev"))
    files = [
        Path(line) for line in python("-m", "emotrace", "download", *names).output.splitlines()
    ]
    for size in (SMALL, LARGE, HUGE):
        rows = inputs.meld_rows(files, size)
        for name, write in inputs.WRITERS.items():
            if size < HUGE or name in ("chats.jsonl", "dialogue.txt"):
                write(folder / f"{size}.{name}", rows)


def peers(folder: Path) -> Iterator[Row]:
    chats, size = folder / f"{LARGE}.chats.jsonl", f"{LARGE:,} turns"
    python("-m", PEERS, "export", folder)
    yield Row("peers", "emotrace analyze", size, *analyze(chats, "--format=jsonl")[:2])
    yield Row(
        "peers", "RoBERTa-base, int8 ONNX", size, *python("-m", PEERS, "onnx", chats, folder)[:2]
    )
    yield Row("peers", "Transformers pipeline", size, *python("-m", PEERS, "pipeline", chats)[:2])


def command(folder: Path) -> Iterator[Row]:
    yield Row("command", "--text", "1 line", *analyze("--text", "Good news, but I am scared.")[:2])
    for what, name in (("many conversations", "chats.jsonl"), ("one conversation", "dialogue.txt")):
        for size in (SMALL, LARGE, HUGE):
            run = analyze(folder / f"{size}.{name}", "--format=jsonl", repeats=1)
            yield Row("command", what, f"{size:,} turns", *run[:2])


def interfaces(folder: Path) -> Iterator[Row]:
    def timed(section: str, what: str, size: str, *arguments: object) -> Row:
        run = python("-m", INTERFACES, *arguments)
        return Row(section, what, size, float(run.output), run.peak_mb)

    for size in (SMALL, LARGE):
        chats, turns = folder / f"{size}.chats.jsonl", f"{size:,} turns"
        for name in ("analyze", "analyze_many", "segment"):
            yield timed("python", name, turns, name, chats)
        for name in inputs.WRITERS:
            yield timed("readers", name, turns, "read", folder / f"{size}.{name}")
        for name in report.FORMATS:
            yield timed("outputs", name, turns, "write", chats, name)
    for earlier in (5, 5000):
        yield timed("python", "live.add", f"after {earlier:,} turns", "live", chats, earlier)


def training(folder: Path) -> Iterator[Row]:
    for config in ("efr/transformer_meld", "emoseg/bilstm"):
        for number, (cache, epochs) in enumerate((("cold", 1), ("warm", 1), ("warm", 2))):
            flags = [f"--runs={folder}/runs{number}", f"--trainer.max_epochs={epochs}"]
            fit = ["-m", "emotrace", "fit", f"--config=configs/{config}.yaml", *flags]
            run = python(*fit, EMOTRACE_CACHE=f"{folder}/cache", EMOTRACE_DATA=str(data_folder()))
            yield Row("fit", config, f"{epochs} epoch(s), {cache} cache", *run[:2])


def markdown(rows: list[Row], hardware: str) -> str:
    ours, *others = (row for row in rows if row.section == "peers")
    lines = [f"Measured on {hardware}.", ""]
    lines += [
        f"- **{row.seconds / ours.seconds:.1f} times** the speed of: {row.what}" for row in others
    ]
    lines += ["", "| Group | What | Input | Seconds | Peak MB |", "|---|---|---|--:|--:|"]
    sections = list(dict.fromkeys(row.section for row in rows))
    for row in sorted(rows, key=lambda row: (sections.index(row.section), row.what)):
        lines.append(
            f"| {row.section} | {row.what} | {row.size} | {row.seconds:.3g} | {row.peak_mb} |"
        )
    return "\n".join(lines)


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(Path(scratch))
        for group in (peers, command, interfaces, training):
            for row in group(Path(scratch)):
                print(*row, sep="\t", flush=True)
                rows.append(row._replace(seconds=round(row.seconds, 5)))
    code = (
        "import torch; from emotrace.training import hardware;"
        "from emotrace.training.runs import scores;"
        "print(hardware.describe(torch.device('cpu'))); print(scores.commit())"
    )
    hardware, commit = python("-c", code).output.splitlines()
    recorded = {"hardware": hardware, "commit": commit, "rows": [row._asdict() for row in rows]}
    Path("results/speed.json").write_text(json.dumps(recorded, indent=1) + "\n")
    page = Path("docs/performance.md")
    table = f"<!-- speed -->\n{markdown(rows, hardware)}\n<!-- /speed -->"
    page.write_text(re.sub(r"(?s)<!-- speed -->.*<!-- /speed -->", table, page.read_text()))


if __name__ == "__main__":
    main()
