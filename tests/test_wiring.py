"""The shipped recipes' `teachers` and `warm_start` name runs that other recipes make."""

from pathlib import Path

import pytest
import yaml

from emotrace.training.runs import checkpoints, folders, recipes

CONFIGS = Path(__file__).parents[1] / "configs"
EVERY = {
    str(path.relative_to(CONFIGS)): yaml.safe_load(path.read_text())
    for path in sorted(CONFIGS.glob("*/*.yaml"))
}
RECIPES = {config: each for config, each in EVERY.items() if "class_path" in each["model"]}
FINE_TUNED = {
    config: each
    for config, each in RECIPES.items()
    if "encoder_lr" in each["model"].get("init_args", {})
}
MAKERS = {
    str(folders.run_folder("runs", each["task"], each["name"], 0) / folders.BEST): config
    for config, each in RECIPES.items()
}


def using(argument, configs):
    arguments = {config: each["model"].get("init_args", {}) for config, each in configs.items()}
    found = [(config, own[argument]) for config, own in arguments.items() if own.get(argument)]
    assert found
    return found


@pytest.fixture
def fit(small_run, emotrace, tmp_path, monkeypatch):
    """Fits a recipe into the folder where the shipped paths look, and gives its weights."""
    monkeypatch.chdir(tmp_path)

    def weights(config, *flags):
        status, out, errors = emotrace("fit", *small_run(tmp_path, config), *flags)
        assert status == 0, errors
        return checkpoints.read(out.rpartition("Best checkpoint: ")[2].strip())["state_dict"]

    return weights


@pytest.mark.parametrize(("config", "path"), using("warm_start", FINE_TUNED))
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


def test_the_trigger_model_begins_with_every_network_of_its_first_stage(fit):
    config = "efr/best_meld.yaml"
    path = RECIPES[config]["model"]["init_args"]["warm_start"]
    earlier = fit(MAKERS[path], "--model.lr=0.1")
    started = fit(config, f"--model.warm_start={path}", "--model.lr=0")
    names = [name for name in started if name.endswith("output.weight")]
    assert len(names) > 1
    assert all(started[name].equal(earlier[name]) for name in names)


@pytest.mark.parametrize(("config", "path"), using("warm_start", EVERY))
def test_a_warm_start_is_another_configs_run(config, path):
    assert Path(path).parts[2] in {each["name"] for own, each in EVERY.items() if own != config}


@pytest.mark.parametrize(("config", "teachers"), using("teachers", EVERY))
def test_teachers_are_recipes_runs_and_teach_corpora_that_the_student_has(config, teachers):
    assert {path for paths in teachers.values() for path in paths} <= MAKERS.keys()
    listed = [each for own in EVERY[config]["data"]["init_args"].values() for each in own]
    assert teachers.keys() <= {recipes.datamodule(each).name for each in listed}
