"""Bringing what an earlier release stored up to date, as it is read.

A new argument needs nothing here if its default gives the model as it was. Otherwise list it in
`_ADDED`. For any other change, raise `FORMAT_VERSION` and add a step to `_STEPS`.
"""

from collections.abc import Callable
from typing import Any

FORMAT_VERSION = 2

_ADDED: dict[str, dict[str, Any]] = {}
"""For a class path, its newer arguments, each with the value that gives the class as it was."""

_REMOVED: dict[str, tuple[str, ...]] = {
    "emoflip.efr.pairs.PairEfr": ("crowding",),
    "emoflip.joint.script_teacher.ScriptTeacher": ("trigger_window",),
}
"""For a class path, the arguments that it has lost. None of them changed a prediction."""


def upgrade_config(config: Any) -> Any:
    """A stored recipe, or any part of one, with today's arguments."""
    if isinstance(config, list):
        return [upgrade_config(each) for each in config]
    if not isinstance(config, dict):
        return config
    if isinstance(path := config.get("class_path"), str):
        config = config | {"init_args": _upgrade_arguments(path, config.get("init_args", {}))}
    return {name: upgrade_config(each) for name, each in config.items()}


def _upgrade_arguments(path: str, arguments: dict[str, Any]) -> dict[str, Any]:
    kept = {name: value for name, value in arguments.items() if name not in _REMOVED.get(path, ())}
    return _ADDED.get(path, {}) | kept


def upgrade_results(content: dict[str, Any]) -> None:
    """Change a results file's content in place. The earliest state only the length of training."""
    config = content["config"] = upgrade_config(content["config"])
    usual = {"limit_train_batches": None, "accumulate_grad_batches": 1, "gradient_clip_val": 1.0}
    config["trainer"] = usual | config["trainer"]


def _from_1(checkpoint: dict[str, Any]) -> None:
    """Format 1 kept the model's arguments in a recipe, and had no mark of a finished run."""
    about = checkpoint["emotrace"]
    recipe = about.pop("recipe")
    model = recipe.pop("model")
    checkpoint["hyper_parameters"] = model["init_args"] | {"summary": about.pop("summary")}
    about |= recipe | {"class_path": model["class_path"], "finished": "peak_memory_mb" in about}
    states = checkpoint.get("callbacks", {})
    for key in list(states):
        states[key.replace("ModelCheckpoint", "FolderCheckpoint")] = states.pop(key)


_STEPS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_1}


def upgrade_checkpoint(checkpoint: dict[str, Any]) -> None:
    """Change a checkpoint of any earlier format in place."""
    about = checkpoint["emotrace"]
    for version in range(about["format_version"], FORMAT_VERSION):
        _STEPS[version](checkpoint)
    about |= {"format_version": FORMAT_VERSION, "data": upgrade_config(about.get("data"))}
    arguments = checkpoint["hyper_parameters"]
    checkpoint["hyper_parameters"] = _upgrade_arguments(about["class_path"], arguments)
