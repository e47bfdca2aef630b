"""Checkpoints: written atomically, and read without running any pickled code."""

import pickle
import time
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import torch
from pytorch_lightning import Callback
from pytorch_lightning.callbacks import ModelCheckpoint
from pytorch_lightning.plugins.io import TorchCheckpointIO

from emotrace.corpora.counts import Summary
from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.training.encoders.frozen import EncoderSpec
from emotrace.training.task import Task

FORMAT_VERSION = 1


def read(path: str | Path) -> dict[str, Any]:
    if not Path(path).is_file():
        raise EmotraceError(f"{path}: no such checkpoint; `emotrace fit` writes one")
    try:
        checkpoint = torch.load(path, map_location="cpu", weights_only=True)
        version = checkpoint["emotrace"]["format_version"]
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, LookupError, TypeError):
        raise EmotraceError(f"{path}: damaged, or not an emotrace checkpoint") from None
    if version != FORMAT_VERSION:
        raise EmotraceError(f"{path}: has format version {version}; upgrade emotrace to open it")
    return checkpoint


def write(checkpoint: dict[str, Any], path: str | Path) -> None:
    with replacing(path) as scratch:
        torch.save(checkpoint, scratch)


def load_task(path: str | Path, module: type[Task] | None = None) -> Task:
    """Rebuild a model from its checkpoint alone, ready to predict."""
    checkpoint = read(path)
    stored = checkpoint["emotrace"]
    class_path = stored["recipe"]["model"]["class_path"]
    found = resolve_name(class_path) if class_path.startswith(("emoseg.", "emoflip.")) else None
    if not isinstance(found, type) or not issubclass(found, module or Task):
        raise EmotraceError(f"{path}: holds a {class_path}, not a {(module or Task).__name__}")
    arguments = dict(stored["recipe"]["model"]["init_args"])
    if isinstance(encoder := arguments.get("encoder"), dict):
        arguments["encoder"] = EncoderSpec(**encoder)
    task = found(summary=stored["summary"], **arguments)
    task.load_state_dict(checkpoint["state_dict"])
    return task.eval()


class RunCheckpointIO(TorchCheckpointIO):
    """Stores in each checkpoint how it was made, and how long that took across restarts."""

    def __init__(self, recipe: dict[str, Any], summary: Summary, started: float) -> None:
        super().__init__()
        self._about = {"format_version": FORMAT_VERSION, "recipe": recipe, "summary": summary}
        self._started = started

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, *_: Any, **__: Any) -> None:
        write(checkpoint | {"emotrace": self._about | {"seconds": self.seconds}}, path)

    def load_checkpoint(self, path: Any, *_: Any, **__: Any) -> dict[str, Any]:
        checkpoint = read(path)
        self._started -= checkpoint["emotrace"]["seconds"]
        return checkpoint


def best_and_last(folder: Path) -> list[Callback]:
    """best.ckpt has the weights that validate best, and last.ckpt all that resuming needs."""
    shared: dict[str, Any] = {"dirpath": folder, "enable_version_counter": False}
    best: dict[str, Any] = {"monitor": "val/score", "mode": "max", "save_weights_only": True}
    return [
        ModelCheckpoint(filename="best", **best, **shared),
        ModelCheckpoint(filename="last", **shared),
    ]
