"""Calibrating the scores of flips, and choosing how high one must be to be reported."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from emoflip.metrics import judge_flips
from emotrace.conversation import Turn
from emotrace.results import Analysis
from emotrace.runtime.bundle import Manifest

_THRESHOLDS = np.arange(0, 0.91, 0.025).round(3).tolist()
_FEWEST_OF_EACH = 10
_NEAR_BEST = 0.97  # F1 is flat around its peak, and fewer flips flicker less


class Judged(NamedTuple):
    """Each reported flip's score, whether the emotion changed, and whether both were named."""

    scores: np.ndarray
    changed: np.ndarray
    exact: np.ndarray
    gold: int  # how many flips the labels have

    def f1(self, threshold: float = 0.0) -> float:
        kept = self.scores >= threshold
        return 2 * self.exact[kept].sum() / max(1, kept.sum() + self.gold)


def judge(
    dialogues: Sequence[Sequence[Turn]],
    analyses: Iterable[Analysis],
    name: Callable[[str], str] = str,
) -> Judged:
    """Flips against the turns' labels. `name` can merge labels."""
    rows, gold = [], 0
    for dialogue, analysis in zip(dialogues, analyses, strict=True):
        speakers, emotions = [t.speaker for t in dialogue], [t.emotion for t in dialogue]
        own, changes = judge_flips(speakers, emotions, analysis.flips, name)
        rows += own
        gold += changes
    scores, changed, exact = np.array(rows).reshape(-1, 3).T
    return Judged(scores, changed, exact, gold)


def uncalibrated(manifest: Manifest) -> Manifest:
    """Settings under which every change of emotion is reported, with its raw score."""
    return replace(manifest, flip_slope=1.0, flip_intercept=0.0, flip_threshold=0.0)


def calibrated(manifest: Manifest, judged: Judged) -> Manifest:
    """Platt scaling, then the highest threshold with nearly the best F1 for exact flips.

    `judged` comes from the `uncalibrated` settings. A few flips, or flips that are all right or
    all wrong, can calibrate nothing.
    """
    if min(judged.changed.sum(), (1 - judged.changed).sum()) < _FEWEST_OF_EACH:
        return uncalibrated(manifest)
    log_odds = logit(judged.scores.clip(1e-4, 1 - 1e-4))
    fit = LogisticRegression().fit(log_odds[:, None], judged.changed)
    slope, intercept = round(fit.coef_.item(), 4), round(fit.intercept_.item(), 4)
    f1 = judged._replace(scores=expit(slope * log_odds + intercept)).f1
    enough = _NEAR_BEST * max(map(f1, _THRESHOLDS))
    threshold = max(each for each in _THRESHOLDS if f1(each) >= enough) if enough else 0.0
    return replace(manifest, flip_slope=slope, flip_intercept=intercept, flip_threshold=threshold)
