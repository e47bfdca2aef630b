"""Checkpoints: written atomically, and read without running any code of theirs.

Beside Lightning's keys, each has `emotrace`: its `format_version`, the model's `class_path` and
whether training `finished`. The command adds the recipe's `data` and `trainer`, and the run's cost.
"""

import pickle
import time
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning.plugins.io import TorchCheckpointIO

from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.training import hardware
from emotrace.training.runs import migration
from emotrace.training.runs.recipes import Recipe, model_config

_UNREADABLE = (pickle.UnpicklingError, RuntimeError, EOFError, OSError)
_MISSHAPEN = (LookupError, TypeError, AttributeError)


def read(path: str | Path, *, tensors: bool = True, finished: bool = False) -> dict[str, Any]:
    """A checkpoint in today's format. If it must be `finished`, one from mid-run is refused."""
    if not Path(path).is_file():
        raise EmotraceError(f"{path}: no such checkpoint; `emotrace fit` writes one")
    try:
        checkpoint = torch.load(path, "cpu" if tensors else "meta", weights_only=True)
        if (version := checkpoint["emotrace"]["format_version"]) > migration.FORMAT_VERSION:
            raise EmotraceError(f"{path}: has format version {version}; upgrade emotrace")
        migration.upgrade_checkpoint(checkpoint)
        is_finished = checkpoint["emotrace"]["finished"]
    except _UNREADABLE + _MISSHAPEN:
        raise EmotraceError(f"{path}: damaged, or not an emotrace checkpoint") from None
    if finished and not is_finished:
        raise EmotraceError(
            f"{path}: was written before training finished, so it is not calibrated. "
            "Run the same `fit` again to finish, and use its best.ckpt"
        )
    return checkpoint


def recipe_of(checkpoint: dict[str, Any]) -> Recipe:
    about = checkpoint["emotrace"]
    model = model_config(about["class_path"], checkpoint["hyper_parameters"])
    return Recipe(model=model, data=about["data"], trainer=about.get("trainer"))


class RunCheckpointIO(TorchCheckpointIO):
    """Stores in each checkpoint how it was made, and what that cost across restarts."""

    def __init__(self, recipe: Recipe, started: float) -> None:
        super().__init__()
        self._run = {"data": recipe["data"], "trainer": recipe["trainer"]}
        self._started = started

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, *_: Any, **__: Any) -> None:
        """Lightning's own is atomic only where the temporary folder is on the run's disk."""
        seconds = time.monotonic() - self._started
        cost = {"seconds": seconds, "peak_memory_mb": hardware.peak_memory_mb()}
        about = checkpoint["emotrace"] | self._run | cost
        try:
            with replacing(path) as scratch, scratch.open("wb") as file:
                torch.save(checkpoint | {"emotrace": about}, file)
        except (RuntimeError, OSError) as error:  # torch hides a full disk behind its own error
            cause = error if isinstance(error, OSError) else error.__context__
            if not isinstance(cause, OSError):
                raise
            raise EmotraceError(f"{path}: {cause.strerror}") from None

    def load_checkpoint(self, path: Any, *_: Any, **__: Any) -> dict[str, Any]:
        checkpoint = read(path)
        self._started -= checkpoint["emotrace"].get("seconds", 0.0)
        return checkpoint
