"""No run, and no score, is overwritten by another."""

import json

import pytest
import torch

from emotrace.training.runs import checkpoints, folders

EFR = "efr/transformer_meld.yaml"


@pytest.fixture
def run(small_run, emotrace, tmp_path):
    def command(name, *flags):
        status, _, errors = emotrace(name, *small_run(tmp_path, EFR), *flags)
        assert status == 0, errors

    return command


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "runs/efr_meld/transformer/seed-0"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ckpt")}


def test_extending_a_run_that_was_moved_aside_keeps_the_one_in_its_place(run, folder):
    run("fit")
    first = contents(folder)
    run("fit", "--model.layers=1")
    second = contents(folder)
    run("fit", f"--ckpt_path={folder}.1/last.ckpt", "--trainer.max_epochs=2")
    assert [contents(folder.with_name(f"seed-0.{n}")) for n in (1, 2)] == [first, second]
    assert checkpoints.read(folder / "last.ckpt")["epoch"] == 1
    assert checkpoints.read(folder / "best.ckpt", finished=True)["hyper_parameters"]["layers"] == 2


def test_a_run_is_extended_in_place_and_then_counts_as_done(run, folder):
    run("fit")
    run("fit", f"--ckpt_path={folder}/last.ckpt", "--trainer.max_epochs=2")
    extended = contents(folder)
    run("fit", "--trainer.max_epochs=2")
    assert contents(folder) == extended
    assert not folder.with_name("seed-0.1").exists()


def test_an_extended_runs_saved_config_tests_its_best_weights(run, emotrace, folder):
    run("fit")
    run("fit", f"--ckpt_path={folder}/last.ckpt", "--trainer.max_epochs=2")
    assert emotrace("test", f"--config={folder}/config.yaml")[0] == 0
    best = checkpoints.read(folder / "best.ckpt")["state_dict"]["_extra_state"]
    assert json.loads((folder / "scores.json").read_text())["settings"] == best


def test_a_moved_run_remembers_its_best_score(run, folder, tmp_path):
    run("fit")
    last = torch.load(folder / "last.ckpt")
    for state in last["callbacks"].values():
        if state.get("monitor"):
            state["best_model_score"] = torch.tensor(1.0)
    torch.save(last, folder / "last.ckpt")
    best, moved = contents(folder)["best.ckpt"], folder.rename(folder.with_name("seed-7"))
    run("fit", "--seed_everything=7", f"--ckpt_path={moved}/last.ckpt", "--trainer.max_epochs=3")
    assert contents(moved)["best.ckpt"] == best


def test_a_folder_in_use_is_left_alone(small_run, emotrace, folder, tmp_path):
    with folders.claimed(folder, {}, {}, None):
        assert "another `fit` is using it" in emotrace("fit", *small_run(tmp_path, EFR))[2]


def test_weights_alone_cannot_be_resumed(run, small_run, emotrace, folder, tmp_path):
    run("fit")
    errors = emotrace("fit", *small_run(tmp_path, EFR), f"--ckpt_path={folder}/best.ckpt")[2]
    assert "resume from last.ckpt" in errors


def test_other_settings_never_cost_the_baseline_its_scores(run, folder, tmp_path):
    results = tmp_path / "results/efr_meld"
    run("fit")
    run("test")
    kept = [results / "transformer.json", folder / "scores.json"]
    baseline = [path.read_text() for path in kept]
    for _ in range(2):
        run("test", "--model.threshold=0")
    assert [path.read_text() for path in kept] == baseline
    (variant,) = results.glob("variants/*")
    assert json.loads(variant.read_text())["config"]["model"]["init_args"]["threshold"] == 0

    run("fit", "--model.layers=1")
    run("test")
    assert (results / "variants/transformer.2.json").read_text() == baseline[0]
    assert json.loads(kept[0].read_text())["config"]["model"]["init_args"]["layers"] == 1


@pytest.mark.parametrize("flag", ["limit_test_batches=1", "limit_val_batches=0", "fast_dev_run=1"])
def test_a_test_of_some_batches_records_nothing(flag, small_run, emotrace, tmp_path):
    arguments = [*small_run(tmp_path, "efr/rule_meld.yaml"), "--data.batch_size=1"]
    assert emotrace("test", *arguments, f"--trainer.{flag}")[0] == 0
    assert not list(tmp_path.glob("**/*.json"))
