"""The dashboard and the sweep, against real offline runs. Nothing here reaches wandb's service."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import wandb
import yaml
from wandb.sdk.launch.sweeps.utils import create_sweep_command, create_sweep_command_args
from wandb_workspaces.reports import v2 as panels

from benchmarks import dashboard

ROOT = Path(__file__).parents[2]
CONFIGS = {
    "segmentation": "emoseg/bilstm.yaml",
    "erc_masac": "erc/memory_masac.yaml",
    "efr_meld": "efr/transformer_meld.yaml",
}


@pytest.fixture(autouse=True)
def no_account(monkeypatch, tmp_path, httpserver):
    """wandb finds no login, and its server is a local one that must hear nothing."""
    for name in ("WANDB_API_KEY", "WANDB_IDENTITY_TOKEN_FILE", "WANDB_MODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("WANDB_CONFIG_DIR", str(tmp_path))
    monkeypatch.setenv("WANDB_BASE_URL", httpserver.url_for("").rstrip("/"))
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
    wandb.teardown()
    yield
    wandb.teardown()
    assert not httpserver.log


def offline_runs(folder):
    """Each run's header, and the last value of each key, by wandb's own reader."""
    for path in folder.glob("**/run-*.wandb"):
        command = [sys.executable, "-m", "wandb", "leet", "inspect", "--json", path]
        records = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
        header = next(record["run"] for record in records if record["type"] == "run")
        steps = [record["history"]["item"] for record in records if record["type"] == "history"]
        yield header, {key: value for step in steps for key, value in step.items()}


def keys_of(panel):
    match panel:
        case panels.BarPlot():
            return panel.metrics
        case panels.LinePlot():
            return [panel.x, *panel.y]
        case panels.CustomChart():
            return [panel.query["summaryTable"]["tableKey"] + ".nrows"]
        case panels.WeavePanelSummaryTable():
            return [panel.table_name + ".nrows"]
    raise AssertionError(f"which keys does a {type(panel).__name__} read?")


@pytest.mark.parametrize("task", CONFIGS)
def test_every_panel_names_a_key_that_a_run_logged(task, small_run, emotrace, tmp_path):
    arguments = [*small_run(tmp_path, CONFIGS[task]), "--wandb=offline"]
    assert emotrace("fit", *arguments, "--trainer.log_every_n_steps=1")[0] == 0
    assert emotrace("test", *arguments)[0] == 0
    logged = {key for _, values in offline_runs(tmp_path) for key in values}
    for alike in (name for name in dashboard.SCORES if name.startswith(task.partition("_")[0])):
        sections = dashboard.workspace(alike, "someone").sections
        named = {key for section in sections for panel in section.panels for key in keys_of(panel)}
        assert named <= logged


def test_each_view_shows_the_runs_of_its_own_task():
    for task in dashboard.SCORES:
        view = dashboard.workspace(task, "someone")._to_model()
        (condition,) = view.spec.section.run_sets[0].filters["filters"]
        assert (condition["key"]["name"], condition["value"]) == ("group", task)


def test_the_run_list_and_every_chart_group_a_variants_seeds():
    view = dashboard.workspace("efr_meld", "someone")
    (key,) = view._to_model().spec.section.run_sets[0].grouping
    assert (key.section, key.name.removesuffix(".value")) == ("config", "name")
    charts = [panel for section in view.sections[:2] for panel in section.panels]
    groupings = {(chart.groupby.name, chart.groupby_rangefunc) for chart in charts}
    assert groupings == {("name", "stddev")}


def test_a_run_carries_its_task_variant_config_and_errors(small_run, emotrace, tmp_path):
    arguments = small_run(tmp_path, "erc/neutral_masac.yaml")
    assert emotrace("test", *arguments, "--wandb=offline")[0] == 0
    ((header, logged),) = offline_runs(tmp_path)
    assert (header["project"], header["job_type"]) == (dashboard.PROJECT, "test")
    assert (header["run_group"], header["display_name"]) == ("erc_masac", "neutral")

    result = json.loads((tmp_path / "results/erc_masac/neutral.json").read_text())
    config = header["config"]["update"]
    assert [config["model"], config["data"]] == [result["config"][k] for k in ("model", "data")]
    assert (config["name"], config["seed_everything"]) == ("neutral", 0)
    assert config["trainer"]["max_epochs"] == 1

    confusion = result["seeds"]["0"]["classes"]["all"]["confusion"]
    wrong = sum(sum(row) - row[gold] for gold, row in enumerate(confusion))
    assert logged["test/confusion_table.nrows"] == len(confusion) ** 2
    assert logged["test/classes.nrows"] == len(confusion)
    assert logged["test/mistakes.nrows"] == wrong > 0


def test_dashboard_without_a_login_says_so_in_one_line(capsys):
    with pytest.raises(SystemExit, match=r"^[^\n]*`wandb login`[^\n]*$"):
        dashboard.main([])
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("bound", "place"), [("min", 0), ("max", -1)])
def test_sweep_command_trains_with_the_trials_values(
    bound, place, small_run, emotrace, tmp_path, monkeypatch
):
    sweep = yaml.safe_load((ROOT / "configs/sweep.yaml").read_text())
    trial = {
        name: space["values"][place] if "values" in space else space[bound]
        for name, space in sweep["parameters"].items()
    }
    monkeypatch.setenv("AGENT", "second")
    monkeypatch.chdir(tmp_path)
    command = create_sweep_command(sweep["command"])
    assert (ROOT / sweep["program"]).is_file()
    own = command[command.index("${program}") + 1 : command.index("${args}")]
    flags = create_sweep_command_args({"args": {k: {"value": v} for k, v in trial.items()}})["args"]

    stage, config, *options = own
    _, small = small_run(tmp_path, config.removeprefix("--config=configs/"))
    status, _, errors = emotrace(stage, config, small, *options, *flags, "--wandb=disabled")
    assert status == 0, errors
    folder = tmp_path / "runs/sweep/second/efr_meld/sweep/seed-0"
    settings = yaml.safe_load((folder / "config.yaml").read_text())
    for name, value in trial.items():
        part, _, argument = name.split(".")
        assert settings[part]["init_args"][argument] == value
    assert sweep["metric"]["name"] in next(folder.glob("**/metrics.csv")).read_text()
    assert (sweep["project"], "--wandb=online" in options) == (dashboard.PROJECT, True)
