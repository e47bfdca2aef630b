"""A run's folder: where it is, when it may be resumed, and how it is finished."""

import itertools
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Trainer

from emotrace.corpora.counts import Summary
from emotrace.training import hardware
from emotrace.training.callbacks.calibration import calibrate
from emotrace.training.runs import checkpoints

BEST, LAST, SCORES = "best.ckpt", "last.ckpt", "scores.json"
# The trainer's settings that change what is learnt.
_SCHEDULE = (
    "max_epochs",
    "max_steps",
    "limit_train_batches",
    "accumulate_grad_batches",
    "gradient_clip_val",
)
UNSTATED = {"top_layers": None, "script": False}
"""Model arguments that a stored recipe leaves out while they have these values.

Every new argument belongs here, with the value that gives the network as it was without it. Stored
runs then keep their recipes, and so still load, resume and share a results file.
"""


def run_folder(runs: str, task: str, name: str, seed: int) -> Path:
    return Path(runs, task, name, f"seed-{seed}")


def recipe_of(config: dict[str, Any]) -> dict[str, Any]:
    """The part of a config that, with the seed, decides the weights."""
    schedule = {key: config["trainer"][key] for key in _SCHEDULE}
    arguments = config["model"]["init_args"].items()
    stated = dict(each for each in arguments if each not in UNSTATED.items())
    model = config["model"] | {"init_args": stated}
    return {"model": model, "data": config["data"], "trainer": schedule}


def set_aside_other_run(folder: Path, recipe: dict[str, Any], summary: Summary) -> None:
    """Never resume, or overwrite, a run that had another recipe or other training data."""
    if not (folder / BEST).exists():
        return
    stored = checkpoints.read(folder / BEST)["emotrace"]
    if (stored["recipe"], stored["summary"]) != (recipe, summary):
        names = (folder.with_name(f"{folder.name}.{n}") for n in itertools.count(1))
        moved = folder.rename(next(name for name in names if not name.exists()))
        print(f"The earlier run had other settings or data. It is now in {moved}.")


def finish(path: Path, trainer: Trainer, io: checkpoints.RunCheckpointIO) -> None:
    """Calibrate the best checkpoint, and note what the whole run cost."""
    checkpoint = checkpoints.read(path)
    if "peak_memory_mb" in checkpoint["emotrace"]:  # an earlier `fit` finished it
        return
    task: Any = trainer.lightning_module
    if task.calibrate:
        task.load_state_dict(checkpoint["state_dict"])
        task.to(trainer.strategy.root_device).eval()
        with torch.no_grad(), trainer.precision_plugin.forward_context():
            outputs = [(batch, task.infer(batch)) for batch in task.corpus.batches("val")]
        for objective in task.objectives:
            calibrate(objective, outputs)
        checkpoint["state_dict"] = task.state_dict()
    checkpoint["emotrace"] |= {"seconds": io.seconds, "peak_memory_mb": hardware.peak_memory_mb()}
    checkpoints.write(checkpoint, path)
