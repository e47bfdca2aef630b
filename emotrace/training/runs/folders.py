"""A run's folder: where it is, when it is resumed, and how no other run overwrites it."""

import itertools
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from emotrace.corpora.counts import Summary
from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.training.runs import checkpoints
from emotrace.training.runs.recipes import Recipe, same

BEST, LAST, SCORES = "best.ckpt", "last.ckpt", "scores.json"


def run_folder(runs: str, task: str, name: str, seed: int) -> Path:
    return Path(runs, task, name, f"seed-{seed}")


def was_made_by(path: Path, recipe: Recipe, summary: Summary, any_length: bool = False) -> bool:
    """Whether there is a checkpoint at `path` of this recipe and this training data."""
    if not path.is_file():
        return False
    checkpoint = checkpoints.read(path, tensors=False)
    stored = checkpoints.recipe_of(checkpoint)
    if any_length:
        stored["trainer"] = recipe["trainer"]
    return same(stored, recipe) and checkpoint["hyper_parameters"]["summary"] == summary


@contextmanager
def claimed(folder: Path, recipe: Recipe, summary: Summary, source: Path | None) -> Iterator[None]:
    """Have the folder to one run, with what it resumes from, if anything, as `last.ckpt`.

    Another run's files move aside. A `source` from elsewhere is copied in, and so stays as it is.
    """
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.with_name(f".{folder.name}.lock")).acquire(blocking=False)
    except Timeout:
        raise EmotraceError(
            f"{folder}: another `fit` is using it; give this one a --name"
        ) from None
    with lock:
        is_own = source is None or source.resolve() == (folder / LAST).resolve()
        if not (is_own and was_made_by(folder / LAST, recipe, summary, source is not None)):
            moved = _set_aside(folder)
            if source and source.resolve().parent == folder.resolve():
                source = moved / source.name
            if source:
                _copy(source, folder / LAST)
            if source and was_made_by(source.with_name(BEST), recipe, summary, any_length=True):
                _copy(source.with_name(BEST), folder / BEST)
        yield


def _set_aside(folder: Path) -> Path:
    if not any(folder.glob("*.ckpt")):
        return folder
    names = (folder.with_name(f"{folder.name}.{n}") for n in itertools.count(1))
    moved = folder.rename(next(name for name in names if not name.exists()))
    folder.mkdir()
    print(f"The folder held another run, which is now in {moved}.")
    return moved


def _copy(source: Path, target: Path) -> None:
    with replacing(target) as scratch:
        shutil.copyfile(source, scratch)
