"""What a results file says beyond the scores: intervals, confusions and calibration."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torchmetrics.functional.classification import (
    binary_calibration_error,
    multiclass_confusion_matrix,
    multiclass_f1_score,
    multiclass_precision,
    multiclass_recall,
)

from emotrace.corpora.records import Pair
from emotrace.labels import ordered
from emotrace.training.metrics import Judgement, RecordMetric
from emotrace.training.ragged import indices

_RESAMPLES = 1000


def resampled(kind: type[RecordMetric], pairs: Sequence[Pair]) -> dict[str, list[float]]:
    """Each score on resamples of whole dialogues, which are the same for any run on these data."""
    dialogues: dict[str, list[Pair]] = {}
    for pair in pairs:
        dialogues.setdefault(pair[0].dialogue, []).append(pair)
    metric = kind.suited_to(
        [record for record, _ in pairs], sync_on_compute=False, compute_with_cache=False
    )
    states = []
    for key in sorted(dialogues):
        metric.reset()
        metric.update(dialogues[key])
        states.append(metric.metric_state)
    stacked = {name: torch.stack([state[name] for state in states]) for name in states[0]}  # type: ignore[misc]
    draws = np.random.default_rng(0).integers(len(states), size=(_RESAMPLES, len(states)))
    samples = []
    for draw in torch.from_numpy(draws):
        for name, state in stacked.items():
            setattr(metric, name, state[draw].sum(0))
        samples.append(metric.compute())
    return {name: [float(sample[name]) for sample in samples] for name in samples[0]}


def intervals(samples: dict[str, list[float]]) -> dict[str, list[float]]:
    """95% percentile bootstrap intervals."""
    return {name: np.percentile(own, [2.5, 97.5]).tolist() for name, own in samples.items()}


def digest(pairs: Sequence[Pair]) -> str:
    """Of the dialogues that were tested, however they were cut into records and batches."""
    turns = sorted({(record.dialogue, text) for record, _ in pairs for text in record.texts})
    return hashlib.sha256(json.dumps(turns).encode()).hexdigest()[:16]


def calibration_error(judgements: Sequence[Judgement]) -> float:
    """The expected gap between the chosen label's probability and its accuracy, over 10 bins."""
    confidences = torch.tensor([judgement.confidence for judgement in judgements])
    correct = torch.tensor([judgement.gold == judgement.predicted for judgement in judgements])
    return float(binary_calibration_error(confidences, correct.long(), n_bins=10))


def by_class(judgements: Sequence[Judgement]) -> dict[str, Any]:
    """The confusion matrix, with a row for each gold label, and each label's scores."""
    gold, predicted = [j.gold for j in judgements], [j.predicted for j in judgements]
    labels = ordered(gold + predicted)
    cpu = torch.device("cpu")
    # torchmetrics wants two classes at least, so there is one to spare.
    arguments = (indices(predicted, labels, cpu), indices(gold, labels, cpu), len(labels) + 1)
    return {
        "labels": labels,
        "confusion": multiclass_confusion_matrix(*arguments)[:-1, :-1].tolist(),
        "precision": multiclass_precision(*arguments, average=None)[:-1].tolist(),
        "recall": multiclass_recall(*arguments, average=None)[:-1].tolist(),
        "f1": multiclass_f1_score(*arguments, average=None)[:-1].tolist(),
    }
