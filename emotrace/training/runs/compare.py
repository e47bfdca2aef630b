"""`emotrace compare`: what differs between runs, and whether their scores really do."""

import argparse
import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from emotrace.errors import EmotraceError
from emotrace.report.terminal import grid, one_line, width_of, wrap, write_sections
from emotrace.training.runs import measurements, recipes
from emotrace.training.runs.measurements import Measurement

_HEADLINE = ("iou", "emotion_accuracy", "weighted_f1", "f1")
_UNPAIRED = (
    "Unpaired: a run has no resampled scores, which `emotrace test` keeps in its folder. The "
    "interval adds the two runs' own margins, and so is wider than a paired one would be."
)
_ONE_SEED = (
    "A run with one seed cannot show the noise of training, so its intervals leave that out."
)


def _settings(config: Any, flag: str = "") -> Iterator[tuple[str, str]]:
    """Each value that is set, under the name of its flag, such as `model.encoder.name`."""
    if isinstance(config, list) and any(isinstance(each, dict) for each in config):
        config = dict(enumerate(config))
    if not isinstance(config, dict):
        if config is not None:
            yield flag, config if isinstance(config, str) else json.dumps(config)
        return
    for name, value in config.items():
        inner = flag if name in ("class_path", "init_args") else f"{flag}.{name}".lstrip(".")
        yield from _settings(value, inner)


def _config_rows(runs: list[Measurement]) -> Iterator[list[str]]:
    configs = [dict(_settings(recipes.with_defaults(run.config))) for run in runs]
    for flag in sorted({flag for config in configs for flag in config}):
        values = [config.get(flag, "–") for config in configs]
        if len(set(values)) > 1:
            yield [flag, *values]


def _score_rows(runs: list[Measurement], score: str) -> Iterator[list[str]]:
    yield ["run", "seeds", "val", "test", "spread", "difference", "95% interval", "", ""]
    for number, run in enumerate(runs, 1):
        tested = run.values(score)
        row = [
            str(number),
            str(len(tested)),
            f"{statistics.fmean(run.values(score, 'val')):.4f}",
            f"{statistics.fmean(tested):.4f}",
            f"{statistics.stdev(tested):.4f}" if len(tested) > 1 else "–",
        ]
        if run is runs[0]:
            yield [*row, "", "", "", ""]
            continue
        change, is_paired = measurements.difference(runs[0], run, score)
        direction = "higher" if change.mean > 0 else "lower"
        yield [
            *row,
            f"{change.mean:+.4f}",
            f"{change.low:+.4f} to {change.high:+.4f}",
            "paired" if is_paired else "unpaired",
            direction if change.is_clear_of_zero else "within noise",
        ]


def _chosen_scores(runs: list[Measurement], wanted: list[str] | None) -> list[str]:
    seeds = [seed for run in runs for seed in run.seeds]
    shared = [name for name in seeds[0]["intervals"] if all(name in s["intervals"] for s in seeds)]
    chosen = wanted or [name for name in shared if name.rpartition("/")[2] in _HEADLINE]
    if not chosen:
        raise EmotraceError("the runs share no headline score: are they of one task?")
    if unknown := [name for name in chosen if name not in shared]:
        raise EmotraceError(f"the runs share no score {unknown[0]!r}, only: {', '.join(shared)}")
    return chosen


def _sections(runs: list[Measurement], scores: list[str], width: int) -> Iterator[list[str]]:
    numbers = [str(number) for number in range(1, len(runs) + 1)]
    yield ["Runs", *(f"{n}  {one_line(str(r.path))}" for n, r in zip(numbers, runs, strict=True))]
    if rows := list(_config_rows(runs)):
        yield ["Configs", *grid([["", *numbers], *rows], "<" * (1 + len(runs)), width)]
    else:
        yield ["Configs", "The same"]
    for score in scores:
        title = f"{one_line(score)}, against run 1"
        yield [title, *grid(_score_rows(runs, score), "<>>>>>><<", width)]
    notes = [_UNPAIRED] * (not all(run.has_resamples for run in runs))
    notes += [_ONE_SEED] * any(len(run.seeds) == 1 for run in runs)
    if notes:
        yield ["Notes", *(line for note in notes for line in wrap(note, width))]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "emotrace compare", description="Say whether runs really differ from the first."
    )
    add = parser.add_argument
    add("base", type=Path, metavar="RUN", help="a results file, a recipe's folder or one seed's")
    add("others", type=Path, nargs="+", metavar="RUN", help="those to set against it")
    add("--score", action="append", metavar="NAME", help="by default, the task's headline scores")
    add("--runs", type=Path, default="runs", metavar="FOLDER", help="has the files' run folders")
    options = parser.parse_intermixed_args(arguments)
    runs = [measurements.load(path, options.runs) for path in (options.base, *options.others)]
    scores = _chosen_scores(runs, options.score)
    measurements.check_same_test_set(runs)
    write_sections(_sections(runs, scores, width_of(sys.stdout)), sys.stdout)
