"""`emotrace compare`, and the intervals behind it."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from emoflip.metrics import TriggerScores
from emotrace.corpora.records import Prediction, Record
from emotrace.training.runs import diagnostics, noise

FORMAT_1 = Path(__file__).with_name("format1")
RESULTS = Path(__file__).parents[3] / "results"


def guesses(right):
    """A flip with one trigger in each dialogue, which is found where `right` says so."""
    return [
        (
            Record(str(n), str(n), [f"turn {n}"], ["A"], ["joy"], triggers=[1]),
            Prediction(triggers=[int(is_right)]),
        )
        for n, is_right in enumerate(right)
    ]


def test_pairing_finds_a_steady_gain_that_separate_intervals_hide():
    base = np.arange(100) < 50
    other = np.arange(100) < 58
    first, second = (
        diagnostics.resampled(TriggerScores, pairs)["recall"]
        for pairs in (guesses(base), guesses(other)[::-1])  # batches come in any order
    )
    paired = noise.paired([0.5], [0.58], np.subtract(second, first))
    gains = (other & ~base).astype(float)
    expected = stats.bootstrap([gains], np.mean, method="percentile", random_state=0)
    assert paired[1:] == pytest.approx(expected.confidence_interval, abs=0.011)
    bounds = diagnostics.intervals({"base": first, "other": second})
    unpaired = noise.unpaired(
        noise.estimate([0.5], bounds["base"]), noise.estimate([0.58], bounds["other"])
    )
    assert paired.is_clear_of_zero and not unpaired.is_clear_of_zero


def test_seeds_that_disagree_widen_an_interval_by_students_t():
    seeds = [0.70, 0.72, 0.75]
    expected = stats.ttest_1samp(seeds, 0).confidence_interval()
    assert noise.estimate(seeds, [np.mean(seeds)] * 2)[1:] == pytest.approx(expected)
    steady = np.full(100, np.mean(seeds) - 0.7)
    assert not noise.paired([0.7], seeds, steady).is_clear_of_zero


def test_runs_are_paired_while_their_folders_hold_the_same_tests(small_run, emotrace, tmp_path):
    arguments = small_run(tmp_path, "efr/rule_meld.yaml")
    for flags in (
        ["--seed_everything=0"],
        ["--seed_everything=1"],
        ["--name=b", "--data.batch_size=3"],
    ):
        assert emotrace("test", *arguments, *flags)[0] == 0
    folders = [tmp_path / "runs/efr_meld" / name for name in ("rule", "b")]
    files = [tmp_path / f"results/efr_meld/{name}.json" for name in ("rule", "b")]
    shutil.copytree(folders[1] / "seed-0", folders[0] / "seed-0.1")
    for runs in (folders, [*files, f"--runs={tmp_path}/runs"]):
        status, output, _ = emotrace("compare", *runs)
        assert status == 0 and re.search(r"^1 +2 ", output, re.MULTILINE)
        assert re.search(r"\+0.0000 to \+0.0000 +paired +within noise", output)
        assert re.search(r"data.batch_size +\d+ +3\n\n", output) and "Unpaired" not in output

    kept = folders[1] / "seed-0/scores.json"
    content = json.loads(kept.read_text())
    kept.write_text(json.dumps(content | {"test": {"f1": 0.1}, "test_set": {"": "another"}}))
    assert " unpaired " in emotrace("compare", *files, f"--runs={tmp_path}/runs")[1]
    assert "different data" in emotrace("compare", *folders)[2]
    shutil.copytree(folders[1] / "seed-0", folders[0] / "seed-2")
    assert "different configs" in emotrace("compare", *folders)[2]


def test_recorded_runs_show_what_differs_and_say_that_they_are_unpaired(emotrace, tmp_path):
    files = [RESULTS / f"segmentation/{name}.json" for name in ("bilstm", "bilstm_2", "lstm_4")]
    status, output, _ = emotrace("compare", *files, f"--runs={tmp_path}")
    _, configs, iou, accuracy, notes = output.split("\n\n")
    assert status == 0
    assert [line.split() for line in configs.splitlines()[2:]] == [
        ["model.bidirectional", "true", "true", "false"],
        ["model.layers", "4", "2", "4"],
    ]
    assert re.findall(r"unpaired +(.+)", iou) == ["within noise", "lower"]
    assert accuracy.startswith("emotion_accuracy")
    assert "Unpaired" in notes and "one seed" not in notes
    single = RESULTS / "segmentation/oracle.json"
    assert "one seed" in emotrace("compare", files[0], single, f"--runs={tmp_path}")[1]


def test_what_the_first_release_stored_can_be_compared(emotrace):
    runs = [FORMAT_1 / "fitted/efr_meld/best", FORMAT_1 / "results/efr_meld/best.json"]
    status, output, _ = emotrace("compare", *runs, "--score=recall")
    assert status == 0 and "The same" in output and "recall, against" in output


@pytest.mark.parametrize(
    ("other", "flags", "message"),
    [
        ("efr_masac/rule.json", [], "tested on different data"),
        ("erc_meld/best.json", [], "share no headline score"),
        ("efr_meld/best.json", ["--score=F"], "no score 'F', only: f1"),
        ("efr_meld/none.json", [], "No such file"),
        ("overlap.json", [], "not a results file"),
        ("efr_meld", [], "run `emotrace test` first"),
    ],
)
def test_runs_that_cannot_be_compared_get_one_line(other, flags, message, emotrace):
    runs = [RESULTS / "efr_meld/rule.json", RESULTS / other]
    status, output, errors = emotrace("compare", *runs, *flags)
    assert (status, output) == (1, "") and message in errors and errors.count("\n") == 1
