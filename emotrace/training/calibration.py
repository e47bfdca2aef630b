"""Choosing thresholds, priors and temperatures on validation data."""

from collections.abc import Sequence

import numpy as np

from emotrace.training.objective import Knob, Logits, Objective
from emotrace.training.records import Batch, Prediction
from emotrace.training.scorer import Judgement


def calibrate(objective: Objective, outputs: Sequence[tuple[Batch, Logits]]) -> None:
    """Turn each of the objective's knobs in order. Every corpus has an equal say."""
    applies = objective.scorer.applies
    outputs = [(records, logits) for records, logits in outputs if any(map(applies, records))]

    def merit(knob: Knob, value: float) -> float:
        objective.settings[knob.name] = value
        corpora: dict[str, list] = {}
        for records, logits in outputs:
            predictions = [Prediction() for _ in records]
            objective.decode(records, logits, predictions)
            for pair in zip(records, predictions, strict=True):
                if applies(pair[0]):
                    corpora.setdefault(pair[0].corpus, []).append(pair)
        scorer = objective.scorer
        if knob.aim == "score":
            return sum(scorer.merit(scorer.score(pairs)) for pairs in corpora.values())
        return -sum(_log_loss(scorer.judge_all(pairs)) for pairs in corpora.values())

    for knob in objective.knobs if outputs else ():
        start = objective.settings[knob.name]
        nearest_first = sorted(knob.values, key=lambda value: abs(value - start))  # breaks ties
        merits = [merit(knob, value) for value in nearest_first]
        objective.settings[knob.name] = nearest_first[int(np.argmax(merits))]


def _log_loss(judgements: Sequence[Judgement]) -> float:
    chances = [j.confidence if j.gold == j.predicted else 1 - j.confidence for j in judgements]
    return float(-np.log(np.clip(chances, 1e-4, 1)).mean())
