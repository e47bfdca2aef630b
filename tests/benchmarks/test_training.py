import os

import yaml

from benchmarks import training
from emotrace.training.paths import shipped_config


def test_every_module_that_a_recipe_trains_is_timed_under_its_own_name():
    def module(path):
        return yaml.safe_load(path.read_text())["model"].get("class_path", "").rpartition(".")[2]

    shipped = {module(path) for path in shipped_config("base.yaml").parent.glob("*/*.yaml")}
    timed = [module(shipped_config(config)) for config, _ in training.MODULES.values()]
    assert timed == list(training.MODULES)
    assert set(timed) == shipped - {"", "Bundled"}


def test_a_module_is_fitted_and_scored(samples, monkeypatch):
    monkeypatch.setenv("EMOTRACE_CACHE", os.environ["EMOTRACE_CACHE"])  # `measure` changes it
    data = {"data": {"init_args": {"train": str(samples / "erc.json")}}}
    measured = training.measure("erc/neutral_masac.yaml", data)
    assert measured.keys() == {"fit_seconds", "test_seconds", "val"}
    assert 0 < measured["val"]["weighted_f1"] < 1
