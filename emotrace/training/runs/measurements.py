"""What `test` measured for a recipe, over its seeds, from a results file or from run folders."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from emotrace.errors import EmotraceError
from emotrace.training.runs import folders, migration, noise, recipes, scores

Seed = dict[str, Any]


@dataclass
class Measurement:
    path: Path
    config: dict[str, Any]
    seeds: list[Seed]  # as in a results file, with `resamples` where a run folder has them

    def values(self, score: str, split: str = "test") -> list[float]:
        return [seed[split][score] for seed in self.seeds]

    def estimate(self, score: str) -> noise.Estimate:
        bounds = np.mean([seed["intervals"][score] for seed in self.seeds], axis=0)
        return noise.estimate(self.values(score), bounds.tolist())

    @property
    def has_resamples(self) -> bool:
        return all("resamples" in seed for seed in self.seeds)

    def resampled(self, score: str) -> np.ndarray:
        """The mean over the seeds, on each resample of the test set."""
        return np.mean([seed["resamples"][score] for seed in self.seeds], axis=0)


def load(path: Path, runs: Path) -> Measurement:
    """A results file, a recipe's folder or one seed's. A file's folders are sought in `runs`."""
    if path.is_dir():
        seeds = _in_folder(path)
        if not seeds:
            raise EmotraceError(f"{path}: has no {folders.SCORES}; run `emotrace test` first")
        if not all(recipes.same(seed["config"], seeds[0]["config"]) for seed in seeds):
            raise EmotraceError(f"{path}: its seeds have different configs; name one seed's folder")
        return Measurement(path, seeds[0]["config"], seeds)
    content = scores.read(path)
    kept = _in_folder(runs / path.resolve().parent.name / path.stem)
    seeds = [
        next((own for own in kept if all(own.get(key) == seed[key] for key in seed)), seed)
        for seed in content["seeds"].values()
    ]
    return Measurement(path, content["config"], seeds)


def _in_folder(folder: Path) -> list[Seed]:
    """A folder that was set aside, such as `seed-0.1`, is read only if it is the one named."""
    seeds = [each for each in sorted(folder.glob("seed-*")) if re.fullmatch(r"seed-\d+", each.name)]
    paths = (each / folders.SCORES for each in (folder, *seeds))
    return [_read(path) for path in paths if path.is_file()]


def _read(path: Path) -> Seed:
    try:
        seed = json.loads(path.read_text("utf-8"))
        migration.upgrade_results(seed)
    except (ValueError, LookupError, TypeError):
        raise EmotraceError(f"{path}: damaged") from None
    return seed


def check_same_test_set(measurements: list[Measurement]) -> None:
    """By its digest, or without one by how many turns have each gold label."""
    seeds = [(each.path, seed) for each in measurements for seed in each.seeds]
    has_digests = all("test_set" in seed for _, seed in seeds)
    marks = [(path, seed["test_set"] if has_digests else _gold(seed)) for path, seed in seeds]
    first, expected = marks[0]
    for path, mark in marks:
        if any(mark[corpus] != expected[corpus] for corpus in mark.keys() & expected.keys()):
            raise EmotraceError(f"{first} and {path} were tested on different data")


def _gold(seed: Seed) -> dict[str, dict[str, int]]:
    """A confusion matrix of spans counts only those that met a prediction, and so is no use."""
    return {
        name: {
            label: sum(row)
            for label, row in zip(own["labels"], own["confusion"], strict=True)
            if any(row)
        }
        for name, own in seed["classes"].items()
        if f"{name.removesuffix('all')}iou" not in seed["test"]
    }


def difference(base: Measurement, other: Measurement, score: str) -> tuple[noise.Estimate, bool]:
    """`other` minus `base`, and whether its interval is paired."""
    if not (base.has_resamples and other.has_resamples):
        return noise.unpaired(base.estimate(score), other.estimate(score)), False
    resampled = other.resampled(score) - base.resampled(score)
    return noise.paired(base.values(score), other.values(score), resampled), True
