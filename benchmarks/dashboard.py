"""Save the ablation workspace to wandb: a view for each task, with its variants side by side."""

import argparse
import os
import sys
from typing import Any

import wandb
import wandb_workspaces.reports.v2 as panels
import wandb_workspaces.workspaces as workspaces

from emotrace.training.callbacks.tracking import PROJECT

_TRIGGER_SCORES = ["f1", "precision", "recall", "masked"]
SCORES = {
    "segmentation": ["iou", "emotion_accuracy", "precision", "recall", "iou_1", "iou_2", "iou_3+"],
    "erc_masac": ["weighted_f1"],
    "erc_meld": ["weighted_f1"],
    "efr_masac": _TRIGGER_SCORES,
    "efr_meld": _TRIGGER_SCORES,
}
_RUNS_SHOWN = 100  # wandb's default of 10 would hide variants
_OVER_SEEDS: dict[str, Any] = {
    "groupby": panels.Config("name"),
    "groupby_aggfunc": "mean",
    "groupby_rangefunc": "stddev",
    "max_runs_to_show": _RUNS_SHOWN,
}


def _bars(key: str) -> panels.BarPlot:
    return panels.BarPlot(title=key, metrics=[key], max_bars_to_show=_RUNS_SHOWN, **_OVER_SEEDS)


def _curve(key: str) -> panels.LinePlot:
    return panels.LinePlot(title=key, x="trainer/global_step", y=[key], **_OVER_SEEDS)


def _confusion() -> panels.CustomChart:
    return panels.CustomChart(
        query={"summaryTable": {"tableKey": "test/confusion_table"}},
        chart_name="wandb/confusion_matrix/v1",
        chart_fields={column: column for column in ("Actual", "Predicted", "nPredictions")},
        chart_strings={"title": "test/confusion"},
    )


def workspace(task: str, entity: str) -> workspaces.Workspace:
    tables = [
        panels.WeavePanelSummaryTable(table_name=f"test/{t}") for t in ("classes", "mistakes")
    ]
    sections: dict[str, list] = {
        "Test scores": [_bars(f"test/{score}") for score in SCORES[task]],
        "Training": [_curve("train/loss"), _curve("val/score")],
        "Errors": [_confusion(), *tables],
    }
    return workspaces.Workspace(
        entity=entity,
        project=PROJECT,
        name=f"Ablations: {task}",
        sections=[workspaces.Section(name, own, is_open=True) for name, own in sections.items()],
        settings=workspaces.WorkspaceSettings(max_runs=_RUNS_SHOWN),
        runset_settings=workspaces.RunsetSettings(
            filters=f"Group == '{task}'", groupby=[workspaces.Config("name")]
        ),
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.dashboard", description=__doc__)
    parser.add_argument(
        "--entity", default=os.environ.get("WANDB_ENTITY"), help="the runs' owner; you by default"
    )
    options = parser.parse_args(arguments)
    os.environ["WANDB_ERROR_REPORTING"] = "false"
    try:
        if not wandb.login(prompt=False):
            sys.exit("Saving the dashboard needs `wandb login` or WANDB_API_KEY.")
        entity = options.entity or wandb.Api().default_entity
        if not entity:
            sys.exit("Your wandb account has no default entity: set WANDB_ENTITY.")
        for task in SCORES:
            workspace(task, entity).save()
    except wandb.Error as error:
        sys.exit(f"The dashboard was not saved: {error}")


if __name__ == "__main__":
    main()
