"""Choosing thresholds, priors and temperatures on validation data."""

from collections.abc import Sequence

import numpy as np

from emotrace.corpora.records import Batch, Prediction
from emotrace.training.metrics import Judgement
from emotrace.training.objective import Grid, Logits, Objective


def calibrate(objective: Objective, outputs: Sequence[tuple[Batch, Logits]]) -> None:
    """Turn each of the objective's grids in order. Every corpus has an equal say."""
    applies = objective.metric.applies
    outputs = [(records, logits) for records, logits in outputs if any(map(applies, records))]

    def merit(grid: Grid, value: float) -> float:
        objective.settings[grid.name] = value
        corpora: dict[str, list] = {}
        for records, logits in outputs:
            predictions = [Prediction() for _ in records]
            objective.decode(records, logits, predictions)
            for pair in zip(records, predictions, strict=True):
                if applies(pair[0]):
                    corpora.setdefault(pair[0].corpus, []).append(pair)
        metric = objective.metric
        if grid.aim == "score":
            return sum(metric.headline_score(metric.score(pairs)) for pairs in corpora.values())
        return -sum(_log_loss(metric.judge_all(pairs)) for pairs in corpora.values())

    for grid in objective.grids if outputs else ():
        start = objective.settings[grid.name]
        nearest_first = sorted(grid.values, key=lambda value: abs(value - start))  # breaks ties
        merits = [merit(grid, value) for value in nearest_first]
        objective.settings[grid.name] = nearest_first[int(np.argmax(merits))]


def _log_loss(judgements: Sequence[Judgement]) -> float:
    chances = [j.confidence if j.gold == j.predicted else 1 - j.confidence for j in judgements]
    return float(-np.log(np.clip(chances, 1e-4, 1)).mean())
