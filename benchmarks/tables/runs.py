"""Reading results/ and the papers' figures."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from benchmarks.tables.catalogue import BUNDLES, TASKS
from emotrace.training.paths import shipped_config
from emotrace.training.runs import noise


class Run:
    """One file of results/: a recipe's test scores, as means over its seeds."""

    def __init__(self, path: Path) -> None:
        content = _read(path)
        self.task, self.name = path.parent.name, path.stem
        self.scores: dict[str, float] = _unprefixed(content["test"])
        self.spread: dict[str, float] = _unprefixed(content["spread"])
        self.intervals: dict[str, list[float]] = _unprefixed(content["intervals"])
        self.seeds: list[dict[str, Any]] = list(content["seeds"].values())
        self.seconds: float = content["seconds"]
        self.commit: str | None = content["commit"]
        self.hardware: str = content["hardware"]
        self.encoder: str | None = content["encoder"]
        self.training: dict[str, Any] = content["training"]

    def estimate(self, score: str) -> noise.Estimate:
        seeds = [_unprefixed(seed["test"])[score] for seed in self.seeds]
        return noise.estimate(seeds, self.intervals[score])


def _read(path: Path) -> Any:
    return json.loads(path.read_text("utf-8")) if path.exists() else None


def _unprefixed(scores: dict[str, Any]) -> dict[str, Any]:
    """A sentence corpus is scored on spans and on emotions. The tables show the emotions."""
    return {re.sub(r"^\w+/emotions/", "", name): value for name, value in scores.items()}


class Results:
    def __init__(self, folder: Path) -> None:
        files = {path.stem: _read(path) for path in sorted(folder.glob("outside/*.json"))}
        # The folder also holds other benchmarks' files.
        self.outside = {name: own for name, own in files.items() if "maia/f1" in own.get("val", ())}
        runs = [Run(path) for task in TASKS for path in sorted(folder.glob(f"{task}/*.json"))]
        self.stale = [run for run in runs if self._is_stale(run)]
        self.runs = [run for run in runs if run not in self.stale]
        self.published = yaml.safe_load(shipped_config("published.yaml").read_text("utf-8"))
        self.balance = (_read(folder / "generation" / "llama2.json") or {}).get("balance")
        self.overlap = _read(folder / "overlap.json")
        self.devices = [_read(path) for path in sorted(folder.glob("training/*.json"))]

    def _is_stale(self, run: Run) -> bool:
        """Whether it goes by the shipped bundle's name, but measured another."""
        is_named_so = run.name.startswith("bundled") and "bundled" in self.outside
        return is_named_so and run.training.get("bundle") != self.outside["bundled"]["bundle"]

    def bundle_name(self, checksums: dict[str, str]) -> str:
        names = (
            name
            for run, name in BUNDLES.items()
            if run in self.outside and self.outside[run]["bundle"] == checksums
        )
        return next(names, "Another bundle")

    def run(self, task: str, name: str) -> Run | None:
        return next((run for run in self.runs if (run.task, run.name) == (task, name)), None)

    def recorded(self, task: str, *names: str) -> list[Run]:
        """Those of the named runs that have a file. By default, all the task's models."""
        return [run for name in names or TASKS[task].models if (run := self.run(task, name))]

    def ours(self, task: str, name: str, score: str) -> float | None:
        return run.scores[score] if (run := self.run(task, name)) else None

    def paper(self, task: str, name: str, score: str) -> Any:
        return self.published.get(task, {}).get(name, {}).get(score)
