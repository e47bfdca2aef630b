"""`make tables`, on made-up results."""

import json
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
import yaml

from benchmarks.tables import outside, pages, plots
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
TRAINER = {"limit_train_batches": None, "accumulate_grad_batches": 1, "gradient_clip_val": 1.0}


def experiments():
    groups = yaml.safe_load((ROOT / "configs/experiments.yaml").read_text())
    for recipe in (recipe for name in groups if name != "demo" for recipe in groups[name]):
        merged = {}
        for config in recipe["configs"]:
            merged |= yaml.safe_load((ROOT / "configs" / config).read_text())
        yield merged["task"], merged["name"]


MADE_UP = {run: 0.3001 + number / 100 for number, run in enumerate(experiments())}


def make_up(folder, task, name, *values, bundle=None):
    """Record a seed for each value, which stands for all of that seed's scores."""
    kind = task.partition("_")[0]
    prefix = "" if kind in SCORES else f"{task}/emotions/"
    names = [prefix + score for score in (*SCORES.get(kind, SCORES["erc"]), "calibration_error")]
    labels = ["other", "trigger"] if kind == "efr" else list(EMOTIONS)
    confusion = [[900 if a == b else 40 for b in labels] for a in labels]
    facts = {"skew": SKEW, "trigger_distances": [4, 9, 2, 1, 1]} if name == "rule" else {}
    facts |= {"bundle": bundle}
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
        subject = {"encoder": "tiny", "config": {"trainer": TRAINER}, "training": facts}
        record(folder / task / f"{name}.json", subject, seed, run)


def make_up_outside(folder, name, changes, splits=("val", "test")):
    """The first release's file, with some other scores and its name for its checksums."""
    real = json.loads((ROOT / "results/outside/first_release.json").read_text())
    content = {split: real[split] | changes for split in splits}
    (folder / "outside").mkdir(exist_ok=True)
    facts = {"bundle": name, "hardware": "Abacus"}
    (folder / "outside" / f"{name}.json").write_text(json.dumps(content | facts))


@pytest.fixture(scope="module")
def complete(tmp_path_factory):
    """A file for every experiment, each with a score of its own."""
    folder = tmp_path_factory.mktemp("results")
    for (task, name), score in MADE_UP.items():
        make_up(folder, task, name, score)
    for other in ("generation", "training"):
        shutil.copytree(ROOT / "results" / other, folder / other)
    return folder


def all_pages(folder):
    return "".join(pages.page(name, Results(folder)) for name in pages.PAGES)


def row(folder, start, page="tables.md"):
    """The cells of the page's first row that starts so."""
    lines = pages.page(page, Results(folder)).splitlines()
    return next(line for line in lines if line.startswith(f"| {start}"))[2:-2].split(" | ")


def test_committed_pages_are_what_the_program_writes():
    changes = subprocess.run(["git", "status", "-s", "results"], cwd=ROOT, capture_output=True)
    if changes.stdout:
        pytest.skip("results/ holds runs that are not committed")
    results, readme = Results(ROOT / "results"), (ROOT / "README.md").read_text("utf-8")
    for name in pages.PAGES:
        page = (ROOT / "docs" / name).read_text("utf-8")
        assert page == pages.page(name, results), "run `make tables`"
    assert readme == pages.with_scores(readme, results), "run `make tables`"


def test_every_experiment_has_its_score_on_the_page(complete):
    page = all_pages(complete)
    assert [run for run, score in MADE_UP.items() if f"{score:.4f} <sub>" not in page] == []
    assert "No run" not in pages.page("tables.md", Results(complete))


def test_a_run_with_no_file_is_left_out(tmp_path):
    make_up(tmp_path, "efr_meld", "transformer", 0.7)
    page = all_pages(tmp_path)
    assert re.findall(r"\| `(\w+)` \|", page) == ["transformer"]
    assert re.findall(r"plots/(\w+)", page) == ["confusion_efr_meld"]


def test_recommended_row_sums_up_the_seeds_beside_the_rule_and_the_paper(tmp_path):
    make_up(tmp_path, "efr_meld", "best", 0.70, 0.72, 0.74)
    make_up(tmp_path, "efr_meld", "rule", 0.6)
    cells = row(tmp_path, "MELD-FR triggers, F1")
    assert cells[1:7] == [
        "0.7200 <sub>0.666–0.778</sub>",  # 0.02 and 0.03, each with 4.303 * 0.02 / √3
        "0.0200",
        "3",
        "0.720",
        "0.6000",
        "0.5978",
    ]
    assert row(tmp_path, "`efr_meld/best`")[-2:] == ["2.5 min", "1,202 MB"]


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        ([0.79249], "**missed**"),
        ([0.7925], "tie"),
        ([0.812], "tie"),
        ([0.813], "met"),
        ([0.80, 0.82, 0.84], "tie"),
    ],
)
def test_a_target_is_met_only_by_more_than_the_noise(scores, verdict, tmp_path):
    make_up(tmp_path, "efr_masac", "best", *scores)
    assert row(tmp_path, title("efr_masac", "f1"))[-1] == f"0.7925: {verdict}"


@pytest.mark.parametrize(
    ("score", "verdict"), [(0.73, "**higher**"), (0.72, "within noise"), (0.64, "**lower**")]
)
def test_an_ablation_differs_only_beyond_both_runs_noise(score, verdict, tmp_path):
    make_up(tmp_path, "efr_meld", "transformer", 0.69)
    make_up(tmp_path, "efr_meld", "no_speakers", score)
    _, base, difference = row(tmp_path, "`no_speakers`")
    assert base == "`transformer`" and difference.endswith(f"</sub> {verdict}")


@pytest.mark.parametrize(
    ("score", "answer"), [(0.8, "**Yes**"), (0.7, "Not shown"), (0.6, "**No**")]
)
def test_findings_follow_the_scores(score, answer, tmp_path):
    make_up(tmp_path, "efr_masac", "rule", 0.7)
    make_up(tmp_path, "efr_masac", "best", score)
    assert row(tmp_path, "Do our triggers", "results.md")[1] == answer


@pytest.mark.parametrize(
    ("score", "verdict"), [(0.6149, "**missed**"), (0.615, "tie"), (0.64, "met")]
)
def test_the_bundle_may_fall_a_little_below_the_first_release(score, verdict, tmp_path):
    make_up(tmp_path, "erc_meld", "first_release", 0.63)
    make_up(tmp_path, "erc_meld", "bundled", score)
    assert row(tmp_path, "MELD emotions", "outside.md")[3] == f"0.615: {verdict}"


@pytest.mark.parametrize(("score", "verdict"), [(0.54, "**missed**"), (0.6, "tie"), (0.7, "met")])
def test_outside_scores_stand_beside_the_first_releases(score, verdict, tmp_path):
    make_up_outside(tmp_path, "first_release", {"maia/f1": 0.3})
    assert row(tmp_path, "Upset", "results.md")[2:] == ["0.300", "0.55"]
    make_up_outside(tmp_path, "bundled", {"maia/f1": score})
    assert row(tmp_path, "Upset", "results.md")[2:] == ["0.300", f"{score:.3f}", f"0.55: {verdict}"]
    readme = pages.with_scores("<!-- outside --><!-- /outside -->", Results(tmp_path))
    assert f"(MAIA) | – | 0.300 | {score:.3f} |\n" in readme


def test_triggers_must_lead_the_best_position_rule(tmp_path):
    make_up_outside(tmp_path, "bundled", {"triggers/f1": 0.82, "triggers/rule_itself": 0.8})
    assert row(tmp_path, "Triggers", "results.md")[1:] == ["0.800", "0.820", "0.75: met"]
    assert row(tmp_path, "The same, against", "outside.md")[-1] == "0.83: **missed**"


def test_attempts_are_listed_on_validation_data_and_other_benchmarks_are_not(tmp_path):
    for name in ("first_release", "bundled"):
        make_up_outside(tmp_path, name, {})
    make_up_outside(tmp_path, "attempt", {"maia/f1": 0.987}, ["val"])
    (tmp_path / "outside/languages.json").write_text('{"val": {"recall": 0.5}}')
    bundles = [each["Bundle"] for each in outside.attempts(Results(tmp_path))]
    assert bundles == ["**First release**", "`attempt`", "**Bundled**"]
    assert all_pages(tmp_path).count("0.987") == 1


def test_an_earlier_bundles_score_is_not_credited_to_the_one_that_ships(tmp_path):
    make_up_outside(tmp_path, "bundled", {})
    make_up(tmp_path, "erc_meld", "bundled", 0.6123, bundle="bundled")
    make_up(tmp_path, "erc_masac", "bundled", 0.4321, bundle="earlier")
    assert "0.6123" in all_pages(tmp_path) and "0.4321" not in all_pages(tmp_path)


def test_outside_intervals_rest_on_the_corporas_class_sizes(corpora):
    from benchmarks.outside.corpora import EMOTION_CORPORA, UPSET
    from benchmarks.outside.emotions import merged

    for name, read in EMOTION_CORPORA.items():
        gold = Counter(merged(t.emotion) for turns in read("test") for t in turns if t.emotion)
        sizes = [gold[UPSET]] if UPSET in gold else sorted(gold.values())
        assert list(outside.EMOTIONS[f"{name}/f1"].cases) == sizes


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
    linked = re.findall(r"plots/(\w+)\.png", all_pages(complete))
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
    assert len(written[0]) == 7 and all(len(file) < 150_000 for file in written[0].values())
    assert "0.7000" in readme.read_text("utf-8")


def test_command_refuses_a_missing_results_folder(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([f"--results={tmp_path}/none", f"--docs={tmp_path}", f"--readme={tmp_path}/README.md"])
    assert "no such folder" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
