"""`make tables`, on made-up results."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from benchmarks.tables import pages, plots
from benchmarks.tables.__main__ import main
from benchmarks.tables.catalogue import title
from benchmarks.tables.runs import Results
from emotrace.labels import EMOTIONS
from emotrace.training.runs.scores import record

ROOT = Path(__file__).parents[2]
SPANS = ["iou", "precision", "recall", "emotion_accuracy"]
FLIPS = ["flip_precision", "flip_recall", "exact_flip_precision", "exact_flip_recall"]
SCORES = {
    "segmentation": [name + size for name in SPANS for size in ("", "_1", "_2", "_3+")],
    "erc": ["weighted_f1", *FLIPS],
    "efr": ["f1", "precision", "recall", "masked"],
}
SKEW = {"all": [9000, 600], "window": [1500, 500], "window_and_zone": [800, 400]}


def experiments():
    groups = yaml.safe_load((ROOT / "configs/experiments.yaml").read_text())
    for recipe in (recipe for name in groups if name != "demo" for recipe in groups[name]):
        merged = {}
        for config in recipe["configs"]:
            merged |= yaml.safe_load((ROOT / "configs" / config).read_text())
        yield merged["task"], merged["name"]


MADE_UP = {run: 0.3001 + number / 100 for number, run in enumerate(experiments())}


def make_up(folder, task, name, *values):
    """Record a seed for each value, which stands for all of that seed's scores."""
    kind = task.partition("_")[0]
    prefix = "" if kind in SCORES else f"{task}/emotions/"
    names = [prefix + score for score in (*SCORES.get(kind, SCORES["erc"]), "calibration_error")]
    labels = ["other", "trigger"] if kind == "efr" else list(EMOTIONS)
    confusion = [[900 if a == b else 40 for b in labels] for a in labels]
    facts = {"skew": SKEW, "trigger_distances": [4, 9, 2, 1, 1]} if name == "rule" else {}
    for seed, value in enumerate(values):
        run = {
            **dict.fromkeys(("val", "test"), dict.fromkeys(names, value)),
            "intervals": {score: [value - 0.02, value + 0.03] for score in names},
            "classes": {prefix + "all": {"labels": labels, "confusion": confusion}},
            "seconds": 0.0 if name == "rule" else 150.0,
            "peak_memory_mb": None if name == "rule" else 1200 + seed,
            "commit": None,
            "hardware": "Abacus, 2 cores",
        }
        record(folder / task / f"{name}.json", {"encoder": "tiny", "training": facts}, seed, run)


@pytest.fixture(scope="module")
def complete(tmp_path_factory):
    """A file for every experiment, each with a score of its own."""
    folder = tmp_path_factory.mktemp("results")
    for (task, name), score in MADE_UP.items():
        make_up(folder, task, name, score)
    shutil.copytree(ROOT / "results/generation", folder / "generation")
    return folder


def row(folder, start):
    """The cells of the page's first row that starts so."""
    lines = pages.results_page(Results(folder)).splitlines()
    return next(line for line in lines if line.startswith(f"| {start}"))[2:-2].split(" | ")


def test_committed_pages_are_what_the_program_writes():
    changes = subprocess.run(["git", "status", "-s", "results"], cwd=ROOT, capture_output=True)
    if changes.stdout:
        pytest.skip("results/ holds runs that are not committed")
    results, readme = Results(ROOT / "results"), (ROOT / "README.md").read_text("utf-8")
    page = (ROOT / "docs/results.md").read_text("utf-8")
    assert page == pages.results_page(results), "run `make tables`"
    assert readme == pages.with_scores(readme, results), "run `make tables`"


def test_every_experiment_has_its_score_on_the_page(complete):
    page = pages.results_page(Results(complete))
    assert [run for run, score in MADE_UP.items() if f"{score:.4f} <sub>" not in page] == []
    assert "No run" not in page


def test_a_run_with_no_file_is_left_out(tmp_path):
    make_up(tmp_path, "efr_meld", "transformer", 0.7)
    page = pages.results_page(Results(tmp_path))
    assert re.findall(r"\| `(\w+)` \|", page) == ["transformer"]
    assert re.findall(r"plots/(\w+)", page) == ["confusion_efr_meld"]


def test_recommended_row_sums_up_the_seeds_beside_the_rule_and_the_paper(tmp_path):
    make_up(tmp_path, "efr_meld", "best", 0.70, 0.72, 0.74)
    make_up(tmp_path, "efr_meld", "rule", 0.6)
    cells = row(tmp_path, "MELD-FR triggers, F1")
    assert cells[1:7] == [
        "0.7200 <sub>0.700–0.750</sub>",
        "0.0200",
        "3",
        "0.720",
        "0.6000",
        "0.5978",
    ]
    assert row(tmp_path, "`efr_meld/best`")[-2:] == ["2.5 min", "1,202 MB"]


@pytest.mark.parametrize(
    ("task", "score", "verdict"),
    [
        ("efr_meld", 0.76, "≥ 0.76: met"),
        ("efr_meld", 0.75999, "≥ 0.76: **missed**"),
        ("efr_masac", 0.7925, "> 0.7925: **missed**"),
        ("efr_masac", 0.7926, "> 0.7925: met"),
    ],
)
def test_a_target_is_judged_on_the_unrounded_score(task, score, verdict, tmp_path):
    make_up(tmp_path, task, "best", score)
    assert row(tmp_path, title(task, "f1"))[-1] == verdict


@pytest.mark.parametrize(
    ("before", "change", "verdict"), [(0.64, "-0.0100", "met"), (0.6401, "-0.0101", "**missed**")]
)
def test_quantising_may_cost_one_point(before, change, verdict, tmp_path):
    make_up(tmp_path, "erc_meld", "bundled", 0.63)
    make_up(tmp_path, "erc_meld", "bundled_float", before)
    assert row(tmp_path, "MELD emotions, weighted F1")[-2:] == [change, f"≥ -0.01: {verdict}"]


def test_figures_that_rest_on_gold_segments_are_marked(complete):
    assert row(complete, "**ORACLE")[3] == row(complete, "BiLSTM, 4")[3] == "0.9230†"
    assert row(complete, "2-gram")[3] == "0.7872"


def test_readme_changes_only_between_its_markers(complete):
    results = Results(complete)
    before, after = "# Title\n\n<!-- scores -->", "<!-- /scores -->\nThe rest.\n"
    readme = pages.with_scores(f"{before}stale{after}", results)
    assert readme.startswith(before) and readme.endswith(after) and "stale" not in readme
    ours = [
        results.ours("efr_meld", name, "f1") for name in ("transformer", "rule", "best", "bundled")
    ]
    assert f"| MELD-FR triggers, F1 | 0.5978 | {' | '.join(f'{s:.4f}' for s in ours)} |" in readme
    assert pages.with_scores(readme, results) == readme
    assert pages.with_scores("# No markers\n", results) == "# No markers\n"


def test_page_links_every_plot(complete):
    results = Results(complete)
    linked = re.findall(r"plots/(\w+)\.png", pages.results_page(results))
    assert sorted(linked) == sorted(plots.available(results))


def test_command_writes_small_plots_with_the_same_bytes_each_time(complete, tmp_path):
    results, readme = tmp_path / "results", tmp_path / "README.md"
    shutil.copytree(complete / "generation", results / "generation")
    for name in ("rule", "best"):
        make_up(results, "efr_meld", name, 0.7)
    readme.write_text("<!-- scores --><!-- /scores -->")
    written = []
    for docs in (tmp_path / "first", tmp_path / "second"):
        main([f"--results={results}", f"--docs={docs}", f"--readme={readme}"])
        written.append({path.name: path.read_bytes() for path in docs.glob("**/*.*")})
    assert written[0] == written[1]
    assert len(written[0]) == 5 and all(len(file) < 150_000 for file in written[0].values())
    assert "0.7000" in readme.read_text("utf-8")


def test_command_refuses_a_missing_results_folder(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([f"--results={tmp_path}/none", f"--docs={tmp_path}", f"--readme={tmp_path}/README.md"])
    assert "no such folder" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
