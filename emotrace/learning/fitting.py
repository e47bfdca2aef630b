"""Fitting an adapter: logistic regression whose starting point is the bundle's own answer.

With no evidence its weights stay at zero, and the bundle is unchanged. A plain probe would have to
learn every emotion again from the few labels.
"""

from collections.abc import Sequence

import numpy as np

from emotrace.labels import is_negative
from emotrace.runtime.adapter import Adapter, mapped_logits

# Chosen on the validation parts of the outside corpora. Vectors are scaled to a mean square
# length of 1, so that neither depends on the bundle.
_PENALTY = 3.0
_BALANCE = 0.5  # 0 weighs every turn alike, and 1 every label
_SMOOTHING = 3
_MAPPING_STEPS = 20


def fit(
    scores: np.ndarray,
    vectors: np.ndarray,
    targets: np.ndarray,
    old: Sequence[str],
    new: Sequence[str],
) -> Adapter:
    """From turns' `scores` over the `old` labels, and `targets`, which are places in `new`."""
    from scipy.optimize import minimize  # slow to import
    from scipy.special import log_softmax

    weights = (np.bincount(targets)[targets] + _SMOOTHING) ** -_BALANCE
    weights = weights[:, None] / weights.mean()
    wanted = np.eye(len(new))[targets] * weights
    mapping = _mapping(scores, wanted, old, new)
    offsets = mapped_logits(scores, mapping)
    mean = vectors.mean(0)
    scale = np.sqrt(vectors.var(0).sum()) or 1.0
    features = np.column_stack([(vectors - mean) / scale, np.ones(len(vectors))])

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(offsets + features @ flat.reshape(-1, len(new)), axis=1)
        loss = _PENALTY * flat @ flat / 2 - (wanted * logs).sum()
        return loss, _PENALTY * flat + (features.T @ (weights * np.exp(logs) - wanted)).ravel()

    start = np.zeros(features.shape[1] * len(new))
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", tol=1e-6)
    solution = best.x.reshape(-1, len(new))
    slopes = solution[:-1] / scale
    return Adapter(mapping, slopes, solution[-1] - mean @ slopes)


def _mapping(
    scores: np.ndarray, wanted: np.ndarray, old: Sequence[str], new: Sequence[str]
) -> np.ndarray:
    """An old label that is kept maps to itself. The others' shares come from the labelled turns.

    That is expectation-maximisation, with a prior that a negative label stays negative.
    """
    kept = np.equal.outer(old, new)
    is_kept = kept.any(1, keepdims=True)
    prior = 0.1 + np.equal.outer(list(map(is_negative, old)), list(map(is_negative, new)))
    prior /= prior.sum(1, keepdims=True)
    mapping = np.where(is_kept, kept, prior)
    for _ in range(_MAPPING_STEPS):
        counts = prior + mapping * (scores.T @ (wanted / np.exp(mapped_logits(scores, mapping))))
        mapping = np.where(is_kept, kept, counts / counts.sum(1, keepdims=True))
    return mapping
