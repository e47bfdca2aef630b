"""The shipped recipes' `teachers` and `warm_start` name runs that other recipes make."""

import json
from pathlib import Path

import pytest
import torch
import yaml

from emotrace.training.runs import checkpoints, folders

CONFIGS = Path(__file__).parents[1] / "configs"
RECIPES = {
    str(path.relative_to(CONFIGS)): content
    for path in sorted(CONFIGS.glob("*/*.yaml"))
    if {"task", "name", "model", "data"} <= (content := yaml.safe_load(path.read_text())).keys()
    and "class_path" in content["model"]
}
MAKERS = {
    str(folders.run_folder("runs", each["task"], each["name"], 0) / folders.BEST): config
    for config, each in RECIPES.items()
}


def using(argument):
    arguments = {config: each["model"].get("init_args", {}) for config, each in RECIPES.items()}
    return [(config, own[argument]) for config, own in arguments.items() if own.get(argument)]


@pytest.fixture
def fit(small_run, emotrace, tmp_path, monkeypatch):
    """Fits a recipe into the folder where the shipped paths look, and gives its weights."""
    monkeypatch.chdir(tmp_path)

    def weights(config, *flags):
        status, out, errors = emotrace("fit", *small_run(tmp_path, config), *flags)
        assert status == 0, errors
        return checkpoints.read(out.rpartition("Best checkpoint: ")[2].strip())["state_dict"]

    return weights


@pytest.mark.parametrize(("config", "path"), using("warm_start"))
def test_a_warm_start_begins_with_the_earlier_runs_encoder(config, path, fit):
    earlier = fit(MAKERS[path], "--model.encoder_lr=0.1")
    started = fit(config, f"--model.warm_start={path}", "--model.encoder_lr=0")
    names = [name for name in started if name.startswith("encoder.")]
    assert names
    assert all(started[name].equal(earlier[name]) for name in names)
    original = fit(config, "--model.encoder_lr=0")
    assert not all(original[name].equal(earlier[name]) for name in names)
    encoders = {RECIPES[each]["model"]["init_args"]["encoder"] for each in (config, MAKERS[path])}
    assert len(encoders) == 1


@pytest.mark.parametrize(("config", "teachers"), using("teachers"))
def test_each_teacher_changes_what_the_student_learns(config, teachers, fit):
    def weights(given, *flags):
        learnt = fit(
            config, f"--model.teachers={json.dumps(given)}", "--model.calibrate=false", *flags
        )
        return torch.cat([each.flatten() for each in learnt.values() if torch.is_tensor(each)])

    alone = weights({})
    assert alone.equal(weights({}, "--name=again"))
    for corpus, paths in teachers.items():
        for path in paths:
            fit(MAKERS[path])
        assert not weights({corpus: paths}).equal(alone), corpus
