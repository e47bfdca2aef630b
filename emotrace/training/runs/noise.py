"""95% intervals for a score and for a difference, over the test set's noise and the seeds'.

The two are independent, so their margins add in quadrature, on each side of the mean.
"""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import stdtrit


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @property
    def is_clear_of_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def widened(self, below: float, above: float) -> Self:
        return self._replace(
            low=self.mean - math.hypot(self.mean - self.low, below),
            high=self.mean + math.hypot(self.high - self.mean, above),
        )


def seed_margin(scores: Sequence[float]) -> float:
    """Half of Student's t interval for the mean. One seed cannot show this noise, and gives 0."""
    if len(scores) < 2:
        return 0.0
    error = statistics.stdev(scores) / math.sqrt(len(scores))
    return float(stdtrit(len(scores) - 1, 0.975)) * error


def estimate(scores: Sequence[float], bounds: Sequence[float]) -> Estimate:
    """From each seed's score, and the bootstrap interval over the test set."""
    margin = seed_margin(scores)
    return Estimate(statistics.fmean(scores), *bounds).widened(margin, margin)


def unpaired(base: Estimate, other: Estimate) -> Estimate:
    """`other` minus `base`, as if each had a test set of its own.

    On one test set, models that err on the same records differ more surely than this says.

    >>> unpaired(Estimate(10, 7, 13), Estimate(20, 16, 24))
    Estimate(mean=10, low=5.0, high=15.0)
    """
    shifted = Estimate(*(value - base.mean for value in other))
    return shifted.widened(base.high - base.mean, base.mean - base.low)


def paired(base: Sequence[float], other: Sequence[float], resampled: np.ndarray) -> Estimate:
    """`other` minus `base`, from their seeds' scores and that difference on each resample."""
    margin = math.hypot(seed_margin(base), seed_margin(other))
    bounds = np.percentile(resampled, [2.5, 97.5]).tolist()
    difference = Estimate(statistics.fmean(other) - statistics.fmean(base), *bounds)
    return difference.widened(margin, margin)
