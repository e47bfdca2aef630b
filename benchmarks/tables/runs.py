"""Reading results/ and the papers' figures."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from benchmarks.tables.catalogue import TASKS
from emotrace.training.paths import shipped_config


class Run:
    """One file of results/: a recipe's test scores, as means over its seeds."""

    def __init__(self, path: Path) -> None:
        content = json.loads(path.read_text("utf-8"))
        self.task, self.name = path.parent.name, path.stem
        self.scores: dict[str, float] = _unprefixed(content["test"])
        self.spread: dict[str, float] = _unprefixed(content["spread"])
        self.intervals: dict[str, list[float]] = _unprefixed(content["intervals"])
        self.seeds: list[dict[str, Any]] = list(content["seeds"].values())
        self.seconds: float = content["seconds"]
        self.hardware: str = content["hardware"]
        self.encoder: str | None = content["encoder"]
        self.training: dict[str, Any] = content["training"]


def _unprefixed(scores: dict[str, Any]) -> dict[str, Any]:
    """A sentence corpus is scored on spans and on emotions. The tables show the emotions."""
    return {re.sub(r"^\w+/emotions/", "", name): value for name, value in scores.items()}


class Results:
    def __init__(self, folder: Path) -> None:
        self.runs = [Run(path) for task in TASKS for path in sorted(folder.glob(f"{task}/*.json"))]
        self.published = yaml.safe_load(shipped_config("published.yaml").read_text("utf-8"))
        report = folder / "generation" / "llama2.json"
        self.balance = json.loads(report.read_text("utf-8"))["balance"] if report.exists() else None

    def run(self, task: str, name: str) -> Run | None:
        return next((run for run in self.runs if (run.task, run.name) == (task, name)), None)

    def recorded(self, task: str, *names: str) -> list[Run]:
        """Those of the named runs that have a file. By default, all the task's models."""
        return [run for name in names or TASKS[task].models if (run := self.run(task, name))]

    def ours(self, task: str, name: str, score: str) -> float | None:
        return run.scores[score] if (run := self.run(task, name)) else None

    def paper(self, task: str, name: str, score: str) -> Any:
        return self.published.get(task, {}).get(name, {}).get(score)
