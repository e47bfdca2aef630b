"""The files in results/: one for each recipe, holding each seed's scores and their means."""

import json
import re
import statistics
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from emotrace.files import replacing
from emotrace.training.runs import diagnostics
from emotrace.training.task import Part

FORMAT_VERSION = 1


def scores_of(parts: Sequence[Part]) -> dict[str, float]:
    scores: dict[str, float] = {}
    for prefix, metric, pairs in parts:
        error = diagnostics.calibration_error(metric.judge_all(pairs))
        own = metric.score(pairs) | {"calibration_error": error}
        scores |= {prefix + name: value for name, value in own.items()}
    return scores


def measure(val: Sequence[Part], test: Sequence[Part]) -> dict[str, Any]:
    """One seed's entry. Intervals and per-class figures describe the test split."""
    return {
        "val": scores_of(val),
        "test": scores_of(test),
        "intervals": {
            prefix + name: bounds
            for prefix, metric, pairs in test
            for name, bounds in diagnostics.intervals(metric, pairs).items()
        },
        "classes": {
            prefix + "all": diagnostics.by_class(metric.judge_all(pairs))
            for prefix, metric, pairs in test
        },
    }


def record(path: Path, recipe: dict[str, Any], seed: int, run: dict[str, Any]) -> dict[str, Any]:
    """Add a seed's run to the file. Its other seeds stay if they followed the same recipe."""
    recipe = json.loads(json.dumps(recipe))
    earlier = json.loads(path.read_text()) if path.exists() else {}
    same = all(earlier.get(key) == value for key, value in recipe.items())
    seeds = (earlier["seeds"] if same else {}) | {str(seed): run}
    seeds = dict(sorted(seeds.items(), key=lambda item: int(item[0])))
    runs = list(seeds.values())

    def across(key: str, statistic: Any) -> dict[str, Any]:
        return {name: statistic([each[key][name] for each in runs]) for name in run[key]}

    content = {
        "format_version": FORMAT_VERSION,
        "val": across("val", statistics.fmean),
        "test": across("test", statistics.fmean),
        "spread": across("test", statistics.stdev) if len(runs) > 1 else {},
        "intervals": across(
            "intervals", lambda b: list(map(statistics.fmean, zip(*b, strict=True)))
        ),
        "seconds": statistics.fmean(each["seconds"] for each in runs),
        "commit": run["commit"],
        "hardware": run["hardware"],
        **recipe,
        "seeds": seeds,
    }
    write_json(path, content)
    return content


def write_json(path: Path, content: dict[str, Any]) -> None:
    """Write indented JSON, with each flat list on one line."""
    text = json.dumps(_shortened(content), indent=1)
    text = re.sub(r"\[\n[^][{}]*\]", lambda flat: re.sub(r"\n *", " ", flat[0]), text)
    with replacing(path) as scratch:
        scratch.write_text(text + "\n")


def _shortened(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: item if key == "config" else _shortened(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_shortened(item) for item in value]
    return round(value, 6) if isinstance(value, float) else value


def commit() -> str | None:
    """The commit that this code was checked out at, if it runs from a checkout."""
    root = Path(__file__).parents[3]
    if not (root / ".git").exists():
        return None

    def git(*arguments: str) -> str:
        command = ["git", *arguments]
        return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()

    is_edited = git("status", "--porcelain", "--", "emo*", "datamodules", "configs")
    return git("rev-parse", "--short", "HEAD") + "-dirty" * bool(is_edited)
