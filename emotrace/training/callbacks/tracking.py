"""Logging to CSV and to wandb."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import wandb
from pytorch_lightning.loggers import CSVLogger, Logger, WandbLogger

from emotrace.errors import EmotraceError
from emotrace.training.metrics import Judgement
from emotrace.training.runs import diagnostics
from emotrace.training.task import Part

PROJECT = "emotrace"
WandbMode = Literal["offline", "online", "disabled"]
_MISTAKES_LOGGED = 1000


def loggers(folder: Path, stage: str, mode: WandbMode, config: dict[str, Any]) -> list[Logger]:
    """Each invocation has its own CSV folder, so that `test` cannot erase what `fit` wrote."""
    csv = CSVLogger(folder, name=stage)
    if mode == "disabled":
        return [csv]
    os.environ["WANDB_ERROR_REPORTING"] = "false"
    if mode == "online" and not _is_logged_in():
        raise EmotraceError("--wandb online needs `wandb login` or WANDB_API_KEY")
    folder.mkdir(parents=True, exist_ok=True)
    tracker = WandbLogger(
        project=PROJECT,
        group=config["task"],
        name=config["name"],
        job_type=stage,
        config=config,
        save_dir=folder,
        mode=mode,
        settings=wandb.Settings(quiet=True, console="off"),
    )
    return [csv, tracker]


def _is_logged_in() -> bool:
    try:
        return bool(wandb.login(prompt=False))
    except wandb.Error:
        return False


def log_diagnostics(parts: Sequence[Part]) -> None:
    """Send the confusion matrix, per-class scores and wrong predictions to the open wandb run."""
    if wandb.run is None:
        return
    for prefix, metric, pairs in parts:
        judgements = metric.judge_all(pairs)
        classes = diagnostics.by_class(judgements)
        labels, columns = classes["labels"], ["labels", "precision", "recall", "f1"]
        mistakes = [list(j) for j in judgements if j.gold != j.predicted][:_MISTAKES_LOGGED]
        rows = [list(row) for row in zip(*(classes[column] for column in columns), strict=True)]
        charts = {
            "confusion": wandb.plot.confusion_matrix(
                y_true=[labels.index(j.gold) for j in judgements],
                preds=[labels.index(j.predicted) for j in judgements],
                class_names=labels,
            ),
            "classes": wandb.Table(columns=list(columns), data=rows),
            "mistakes": wandb.Table(columns=list(Judgement._fields), data=mistakes),
        }
        wandb.run.log({f"test/{prefix}{name}": chart for name, chart in charts.items()})
