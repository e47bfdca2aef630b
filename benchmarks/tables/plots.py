"""The plots of docs/tables.md."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from benchmarks.tables.catalogue import TASKS, title
from benchmarks.tables.runs import Results, Run

_GREY, _BLUE, _AMBER = "#b4b9c2", "#6fa8f5", "#f0c04a"
_STYLE = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def available(results: Results) -> dict[str, Callable[[], Figure]]:
    """Each plot that there is data for, by name, not yet drawn."""
    plots: dict[str, Callable[[], Figure]] = {}
    for name, task in TASKS.items():
        if len(runs := results.recorded(name)) > 1:
            plots[f"ablations_{name}"] = partial(_ablations, runs)
        if runs := results.recorded(name, task.paper_model, "best"):
            plots[f"confusion_{name}"] = partial(_confusions, runs)
    if rules := [run for run in results.runs if "trigger_distances" in run.training]:
        plots["trigger_distances"] = partial(_trigger_distances, rules)
    if results.balance:
        plots["balance"] = partial(_balance, results.balance)
    return plots


def save_all(results: Results, folder: Path) -> None:
    """Neither the user's matplotlibrc nor a version stamp reaches the files."""
    folder.mkdir(parents=True, exist_ok=True)
    with style.context(["default", _STYLE]):
        for name, draw in available(results).items():
            draw().savefig(folder / f"{name}.png", dpi=110, metadata={"Software": None})


def _panels(count: int, width: float, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure((width, height), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False, **shared)[0])


def _ablations(runs: list[Run]) -> Figure:
    task = TASKS[runs[0].task]
    colours = [{task.rule: _GREY, "oracle": _AMBER}.get(run.name, _BLUE) for run in runs]
    places = range(len(runs))
    figure, panels = _panels(len(task.headline), 8, 0.9 + 0.27 * len(runs), sharey=True)
    for axes, score in zip(panels, task.headline, strict=True):
        scores = [run.scores[score] for run in runs]
        _, lows, highs = zip(*(run.estimate(score) for run in runs), strict=True)
        axes.barh(places, scores, 0.7, color=colours)
        axes.hlines(places, lows, highs, color="black")
        for place, value, high in zip(places, scores, highs, strict=True):
            axes.text(high + 0.015, place, f"{value:.3f}", va="center")
        axes.set(title=title(runs[0].task, score), xlim=(0, 1), xlabel="with its 95% interval")
    panels[0].set_yticks(places, [task.models[run.name] for run in runs])
    panels[0].invert_yaxis()
    return figure


def _confusions(runs: list[Run]) -> Figure:
    matrices = [run.seeds[0]["classes"]["all"] for run in runs]
    side = 2.2 + 0.25 * len(matrices[0]["labels"])
    figure, panels = _panels(len(runs), side * len(runs), side)
    for axes, run, matrix in zip(panels, runs, matrices, strict=True):
        labels, counts = matrix["labels"], np.array(matrix["confusion"])
        shares = counts / counts.sum(1, keepdims=True).clip(min=1)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        for (gold, predicted), count in np.ndenumerate(counts):
            colour = "white" if shares[gold, predicted] > 0.6 else "black"
            axes.text(predicted, gold, str(count), ha="center", va="center", color=colour, size=8)
        axes.set_xticks(range(len(labels)), labels, rotation=45, ha="right")
        axes.set_yticks(range(len(labels)), labels)
        axes.set(title=f"{run.name}, first seed", xlabel="predicted", ylabel="gold")
    return figure


def _trigger_distances(rules: list[Run]) -> Figure:
    figure, panels = _panels(len(rules), 8, 2.8, sharey=True)
    for axes, run in zip(panels, rules, strict=True):
        counts = np.array(run.training["trigger_distances"])
        *near, farthest = range(len(counts))
        axes.bar([*map(str, near), f"{farthest}+"], counts / counts.sum(), color=_BLUE)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set(title=TASKS[run.task].title, xlabel="turns before the flip")
    panels[0].set_ylabel("share of the training triggers")
    return figure


def _balance(report: dict[str, Any]) -> Figure:
    figure, panels = _panels(len(report["before"]), 8, 3)
    for axes, (size, before) in zip(panels, report["before"].items(), strict=True):
        after = [report["after"].get(size, {}).get(emotion, 0) for emotion in before]
        axes.bar(list(before), list(before.values()), color=_GREY, label="before balancing")
        axes.bar(list(before), after, color=_BLUE, label="after")
        axes.set_xticks(range(len(before)), before, rotation=45, ha="right")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.set_title(f"{size}-segment sentences")
    panels[0].set_ylabel("segments")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure
