"""Choosing thresholds, priors and temperatures on validation data."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from pytorch_lightning import Callback, Trainer

from emotrace.corpora.records import Batch, Pair, Prediction
from emotrace.training.callbacks.checkpointing import FolderCheckpoint
from emotrace.training.metrics import Judgement
from emotrace.training.objective import Grid, Logits, Objective
from emotrace.training.runs import checkpoints


class Calibration(Callback):
    """When training ends, calibrates the best checkpoint if the model asks, and marks it finished.

    Without a checkpoint, it calibrates the weights as they are.
    """

    def on_fit_end(self, trainer: Trainer, pl_module: Any) -> None:
        if trainer.is_global_zero:
            self._finish(trainer, pl_module)
        trainer.strategy.barrier()

    def _finish(self, trainer: Trainer, task: Any) -> None:
        ours = (each for each in trainer.checkpoint_callbacks if isinstance(each, FolderCheckpoint))
        path = getattr(next(ours, trainer.checkpoint_callback), "best_model_path", None)
        checkpoint = checkpoints.read(path) if path else None
        if checkpoint:
            task.load_state_dict(checkpoint["state_dict"])
            task.finished = checkpoint["emotrace"]["finished"]
        if task.finished:  # by an earlier `fit`
            return
        if task.calibrate:
            task.to(trainer.strategy.root_device).eval()
            with torch.no_grad(), trainer.precision_plugin.forward_context():
                outputs = [(batch, task.infer(batch)) for batch in task.corpus.batches("val")]
            for objective in task.objectives:
                calibrate(objective, outputs)
            task.cpu().train()
        task.finished = True
        if checkpoint and path:
            checkpoint["state_dict"] = task.state_dict()
            task.on_save_checkpoint(checkpoint)
            trainer.strategy.checkpoint_io.save_checkpoint(checkpoint, path)


def calibrate(objective: Objective, outputs: Sequence[tuple[Batch, Logits]]) -> None:
    """Search each of the objective's grids in order. Every corpus has an equal say."""
    metric = objective.metric
    outputs = [(batch, logits) for batch, logits in outputs if any(map(metric.applies, batch))]

    def quality(grid: Grid, value: float) -> float:
        objective.settings[grid.name] = value
        corpora: dict[str, list[Pair]] = defaultdict(list)
        for records, logits in outputs:
            predictions = [Prediction() for _ in records]
            objective.decode(records, logits, predictions)
            for record, prediction in zip(records, predictions, strict=True):
                if metric.applies(record):
                    corpora[record.corpus].append((record, prediction))
        if grid.aim == "score":
            return sum(metric.headline_score(metric.score(pairs)) for pairs in corpora.values())
        return -sum(_log_loss(metric.judge_all(pairs)) for pairs in corpora.values())

    for grid in objective.grids if outputs else ():
        start = objective.settings[grid.name]
        nearest_first = sorted(grid.values, key=lambda value: abs(value - start))  # breaks ties
        objective.settings[grid.name] = max(nearest_first, key=lambda value: quality(grid, value))


def _log_loss(judgements: Sequence[Judgement]) -> float:
    chances = [j.confidence if j.gold == j.predicted else 1 - j.confidence for j in judgements]
    return float(-np.log(np.clip(chances, 1e-4, 1)).mean())
