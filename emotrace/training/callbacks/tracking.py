"""Logging to CSV and to wandb."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import wandb
from pytorch_lightning.loggers import CSVLogger, Logger, WandbLogger

from emotrace.corpora.records import Pair
from emotrace.errors import EmotraceError
from emotrace.training.callbacks.predictions import Collector
from emotrace.training.metrics import Judgement
from emotrace.training.runs import diagnostics
from emotrace.training.task import Task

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


class WandbDiagnostics(Collector):
    """Sends a test's confusion matrix, per-class scores and wrong predictions to the open run."""

    def collected(self, split: str, task: Task, pairs: list[Pair]) -> None:
        if split != "test" or wandb.run is None:
            return
        for subset in task.subsets:
            charts = _charts(subset.judge(pairs))
            wandb.run.log({f"test/{subset.prefix}{name}": each for name, each in charts.items()})


def _charts(judgements: Sequence[Judgement]) -> dict[str, Any]:
    classes = diagnostics.by_class(judgements)
    labels, columns = classes["labels"], ["labels", "precision", "recall", "f1"]
    mistakes = [list(j) for j in judgements if j.gold != j.predicted][:_MISTAKES_LOGGED]
    rows = [list(row) for row in zip(*(classes[column] for column in columns), strict=True)]
    return {
        "confusion": wandb.plot.confusion_matrix(
            y_true=[labels.index(j.gold) for j in judgements],
            preds=[labels.index(j.predicted) for j in judgements],
            class_names=labels,
        ),
        "classes": wandb.Table(columns=list(columns), data=rows),
        "mistakes": wandb.Table(columns=list(Judgement._fields), data=mistakes),
    }
