import numpy as np
import pytest
from scipy.special import expit

from emoflip.joint.flip_scores import Judged, calibrated
from emotrace.runtime.bundle import Manifest

MANIFEST = Manifest(["neutral", "joy"], [], 64, 6, 6, 1.0, [0.5])


def test_calibration_undoes_overconfidence_and_drops_unlikely_flips():
    rng = np.random.default_rng(0)
    log_odds = rng.normal(1, 2, 5000)
    changed = rng.random(5000) < expit(0.5 * log_odds - 1)
    manifest = calibrated(MANIFEST, Judged(expit(log_odds), changed, changed, changed.sum()))
    assert (manifest.flip_slope, manifest.flip_intercept) == pytest.approx((0.5, -1), abs=0.1)
    assert 0.2 < manifest.flip_threshold < 0.5


def test_a_few_flips_calibrate_nothing():
    changed = np.array([1, 0, 1])
    assert calibrated(MANIFEST, Judged(np.full(3, 0.8), changed, changed, 2)) == MANIFEST
