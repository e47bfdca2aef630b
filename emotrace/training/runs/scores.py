"""The files in results/: one for each recipe, holding each seed's scores and their means."""

import itertools
import json
import re
import shutil
import statistics
import subprocess
from pathlib import Path
from typing import Any

from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.training.runs import migration, recipes

FORMAT_VERSION = 1


def record(
    path: Path, subject: dict[str, Any], seed: int, run: dict[str, Any], variant: bool = False
) -> Path:
    """Add a seed's run to the file for its `subject`, and say which file that is.

    No other subject's scores are lost. A `variant` that would displace any goes to a numbered file
    in variants/. Otherwise the displaced file does.
    """
    subject, run = recipes.plain(subject), _shortened(run)

    def has_room(candidate: Path) -> bool:
        if not candidate.exists():
            return True
        held = read(candidate)
        is_same = all(
            recipes.same(held.get(key), each) for key, each in _shortened(subject).items()
        )
        return is_same and (not variant or held["seeds"].get(str(seed), run)["test"] == run["test"])

    if not has_room(path):
        folder, name = path.parent / "variants", path.stem
        spares = (folder / f"{name}.{n}.json" for n in itertools.count(1))
        if variant:
            path = next(filter(has_room, spares))
        else:
            folder.mkdir(exist_ok=True)
            moved = path.rename(next(spare for spare in spares if not spare.exists()))
            print(f"{path} held another recipe's scores, which are now in {moved}.")
    seeds = (read(path)["seeds"] if path.exists() else {}) | {str(seed): run}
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
        **subject,
        "seeds": seeds,
    }
    write_json(path, content)
    return path


def read(path: Path) -> dict[str, Any]:
    """A results file, with today's arguments in its config."""
    try:
        content = json.loads(path.read_text("utf-8"))
        is_newer = content["format_version"] > FORMAT_VERSION
        migration.upgrade_results(content)
    except (ValueError, LookupError, TypeError):
        raise EmotraceError(f"{path}: damaged, or not a results file") from None
    if is_newer:
        raise EmotraceError(f"{path}: has a newer format; upgrade emotrace")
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
    if not (root / ".git").exists() or not shutil.which("git"):
        return None

    def git(*arguments: str) -> str:
        command = ["git", *arguments]
        return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()

    is_edited = git("status", "--porcelain", "--", "emo*", "datamodules", "configs")
    head = git("rev-parse", "--short", "HEAD")
    return head + "-dirty" * bool(is_edited) if head else None
