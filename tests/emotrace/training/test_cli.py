import csv
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import wandb

from emotrace.training.runs import checkpoints
from emotrace.training.task import Task

EFR = "efr/transformer_meld.yaml"


def in_new_process(*arguments, **options):
    command = [sys.executable, "-m", "emotrace", *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)


def scores(folder, name="*"):
    (path,) = folder.glob(f"results/*/{name}.json")
    return json.loads(path.read_text())


def epochs_logged(folder):
    rows = (
        row for path in folder.glob("**/fit/*/metrics.csv") for row in csv.DictReader(path.open())
    )
    return [int(row["epoch"]) for row in rows if row.get("val/score")]


@pytest.mark.parametrize(
    ("config", "kind", "sample", "output"),
    [
        ("emoseg/bilstm.yaml", "spans", "segmentation.json", "answers.json"),
        ("erc/memory_masac.yaml", "emotions", "erc.json", "answers.txt"),
        (EFR, "triggers", "efr.json", "answers.txt"),
    ],
)
def test_scoring_what_a_new_process_predicts_gives_the_test_scores(
    config, kind, sample, output, small_run, emotrace, samples, tmp_path
):
    arguments = [*small_run(tmp_path, config), f"--data.test={samples / sample}"]
    assert emotrace("fit", *arguments)[0] == emotrace("test", *arguments)[0] == 0
    (checkpoint,) = tmp_path.glob("**/best.ckpt")
    elsewhere = [f"--ckpt_path={checkpoint}", "--name=other", f"--output={tmp_path / output}"]
    assert in_new_process("predict", *arguments, *elsewhere).wait() == 0
    printed = json.loads(emotrace("score", kind, samples / sample, tmp_path / output)[1])
    assert printed == pytest.approx(
        {key: scores(tmp_path)["test"][key] for key in printed}, abs=1e-6
    )


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 143)])
def test_a_stopped_fit_says_so_and_resumes_where_it_stopped(
    stop, status, small_run, emotrace, tmp_path
):
    arguments = [*small_run(tmp_path, EFR), "--trainer.max_epochs=40"]
    process = in_new_process("fit", *arguments)
    while process.poll() is None and not list(tmp_path.glob("**/last.ckpt")):
        time.sleep(0.02)
    process.send_signal(stop)
    assert process.wait() == status
    assert "before training finished" in emotrace("test", *arguments)[2]
    done = checkpoints.read(next(tmp_path.glob("**/last.ckpt")))["epoch"]
    for log in tmp_path.glob("**/metrics.csv"):
        log.unlink()
    assert emotrace("fit", *arguments)[0] == emotrace("test", *arguments)[0] == 0
    assert epochs_logged(tmp_path) == list(range(done + 1, 40)) != []


def test_wandb_learns_whether_a_run_crashed(small_run, emotrace, tmp_path, monkeypatch):
    statuses, finish = [], wandb.Run.finish
    monkeypatch.setattr(
        wandb.Run, "finish", lambda run, exit_code: [statuses.append(exit_code), finish(run)]
    )
    arguments = [*small_run(tmp_path, EFR), "--wandb=offline"]
    emotrace("fit", *arguments)
    monkeypatch.setattr(Task, "training_loss", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        emotrace("fit", *arguments, "--name=crashes")
    assert statuses == [0, 1]


def test_scores_are_recorded_without_git(small_run, emotrace, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert emotrace("test", *small_run(tmp_path, "efr/rule_meld.yaml"))[0] == 0
    assert scores(tmp_path)["commit"] is None


def test_a_fit_with_other_settings_starts_afresh_and_keeps_the_earlier_run(
    small_run, emotrace, tmp_path
):
    arguments = small_run(tmp_path, EFR)
    emotrace("fit", *arguments)
    assert emotrace("fit", *arguments, "--model.layers=1")[0] == 0
    assert sorted(path.parent.name for path in tmp_path.glob("**/best.ckpt")) == [
        "seed-0",
        "seed-0.1",
    ]
    assert emotrace("test", *arguments)[0] == 0
    assert scores(tmp_path)["config"]["model"]["init_args"]["layers"] == 1
    assert "--model.layers differs" in emotrace("test", *arguments, "--model.layers=3")[2]


def test_the_zone_and_the_threshold_can_be_changed_at_test_time(small_run, emotrace, tmp_path):
    arguments = small_run(tmp_path, EFR)
    emotrace("fit", *arguments)
    arguments.append(f"--ckpt_path={next(tmp_path.glob('**/best.ckpt'))}")

    def tested(*flags):
        path = emotrace("test", *arguments, *flags)[1].partition("Recorded in ")[2].split("\n")[0]
        return json.loads(Path(path).read_text())["test"]

    masked = tested("--model.threshold=0")
    unmasked = tested("--model.threshold=0", "--model.zone_mask=false")
    assert masked["masked"] > unmasked["masked"] == 0
    assert masked["precision"] > unmasked["precision"] > tested("--model.threshold=1")["precision"]


def test_seeds_of_one_recipe_are_averaged(small_run, emotrace, tmp_path):
    for seed in (0, 1):
        for command in ("fit", "test"):
            emotrace(command, *small_run(tmp_path, EFR), f"--seed_everything={seed}")
    result = scores(tmp_path)
    first, second = (run["test"]["calibration_error"] for run in result["seeds"].values())
    assert first != second
    assert result["test"]["calibration_error"] == pytest.approx((first + second) / 2, abs=1e-5)


def test_finished_experiments_are_not_repeated(small_run, emotrace, tmp_path):
    flags = [f"--runs={tmp_path / 'runs'}", small_run(tmp_path, "erc/memory_masac.yaml")[-1]]
    first, second = (emotrace("experiments", "reproduce-erc", *flags)[1] for _ in range(2))
    assert "Recorded" in first
    assert "Recorded" not in second
    assert second.endswith("0.448\n")
    emotrace("experiments", "reproduce-erc", *flags, "--model.hidden=8")
    assert scores(tmp_path)["config"]["model"]["init_args"]["hidden"] == 8


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"emotions": ["joy", "glee"]}, "record 1: unknown label 'glee'"),
        ({"speakers": ["A"]}, "record 1: there are 2 utterances but 1 speakers"),
        ({"triggers": [0, 7]}, "record 1: a trigger is 0 or 1, not 7"),
        ({"utterances": None}, "record 1: an EDiReF record needs lists"),
    ],
)
def test_a_bad_record_is_named(change, message, small_run, emotrace, tmp_path):
    good = {"utterances": ["a", "b"], "speakers": ["A", "A"], "emotions": ["joy", "fear"]}
    (path := tmp_path / "mine.json").write_text(json.dumps([good, good | change]))
    status, _, errors = emotrace("fit", *small_run(tmp_path, EFR), f"--data.train={path}")
    assert status == 1
    assert errors.startswith(f"emotrace: {path}, {message}")


@pytest.mark.parametrize(
    ("command", "flag", "message"),
    [
        (
            "fit",
            "--model.encoder.name=no-such/encoder",
            "cannot load the encoder 'no-such/encoder'",
        ),
        ("fit", "--data.train=absent.json", "absent.json: No such file"),
        ("test", "--name=unfitted", "best.ckpt: no such checkpoint"),
    ],
)
def test_what_is_missing_is_named(command, flag, message, small_run, emotrace, tmp_path):
    status, _, errors = emotrace(command, *small_run(tmp_path, EFR), flag)
    assert (status, errors.count("\n")) == (1, 1)
    assert message in errors


def test_a_fit_with_nothing_to_choose_its_best_epoch_by_is_refused(small_run, emotrace, tmp_path):
    (path := tmp_path / "val.csv").write_text("speaker,text,emotion\nAna,Hi,\nBen,Hello,\n")
    arguments = small_run(tmp_path, "joint/custom.yaml")
    status, _, errors = emotrace("fit", *arguments, f"--data.val={path}")
    assert status == 1
    assert "the validation split has no labels" in errors


def test_the_oracle_refuses_to_predict(small_run, emotrace, tmp_path):
    arguments = small_run(tmp_path, "emoseg/bilstm.yaml", "emoseg/ablations/oracle.yaml")
    emotrace("fit", *arguments)
    status, _, errors = emotrace("predict", *arguments)
    assert status == 1
    assert "cannot predict" in errors
