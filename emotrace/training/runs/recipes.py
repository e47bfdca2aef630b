"""A recipe is the part of a config that, with the seed, decides the weights.

Stored recipes may be a stranger's. So they never reach jsonargparse, which imports whatever a
`class_path` names, even one inside a string.
"""

import inspect
import json
from contextlib import suppress
from dataclasses import asdict, is_dataclass
from importlib import import_module
from typing import Any, TypedDict, TypeVar

from pytorch_lightning import LightningDataModule

from emotrace.errors import EmotraceError

T = TypeVar("T")

SCHEDULE = (
    "max_epochs",
    "max_steps",
    "limit_train_batches",
    "accumulate_grad_batches",
    "gradient_clip_val",
)
"""The trainer's settings that change what is learnt."""

_OWN_PACKAGES = ("emoseg.", "emoflip.", "datamodules.")


class Recipe(TypedDict):
    model: dict[str, Any]  # `class_path` and `init_args`, as in a config
    data: dict[str, Any]
    trainer: dict[str, Any]


def class_path(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


def plain(value: Any) -> Any:
    """The value in JSON's types, which load without running code and compare as they are stored."""

    def simpler(other: Any) -> Any:
        return asdict(other) if is_dataclass(type(other)) else str(other)

    return json.loads(json.dumps(value, default=simpler))


def model_config(path: str, hyperparameters: dict[str, Any]) -> dict[str, Any]:
    arguments = {name: value for name, value in hyperparameters.items() if name != "summary"}
    return {"class_path": path, "init_args": plain(arguments)}


def resolve(path: str, base: type[T]) -> type[T]:
    """The class at a stored path, if it is `base` itself or one of ours that extends it."""
    if path == class_path(base):
        return base
    module, _, name = str(path).rpartition(".")
    if module.startswith(_OWN_PACKAGES):
        with suppress(ModuleNotFoundError):
            found = getattr(import_module(module), name, None)
            if isinstance(found, type) and issubclass(found, base) and class_path(found) == path:
                return found
    raise EmotraceError(f"the checkpoint names {path}, which is not a {base.__name__} of ours")


def datamodule(config: Any) -> Any:
    """Build a stored recipe's datamodule, and those among its arguments."""
    if isinstance(config, list):
        return [datamodule(each) for each in config]
    if not isinstance(config, dict) or "class_path" not in config:
        return config
    kind = resolve(config["class_path"], LightningDataModule)
    return kind(**{name: datamodule(each) for name, each in config.get("init_args", {}).items()})


def same(first: Any, second: Any) -> bool:
    """Whether two recipes, or parts of them, agree. An argument left out has its default."""
    return with_defaults(first) == with_defaults(second)


def with_defaults(config: Any) -> Any:
    if isinstance(config, list):
        return [with_defaults(each) for each in config]
    if not isinstance(config, dict):
        return config
    if "class_path" in config:
        with suppress(EmotraceError):
            kind = resolve(config["class_path"], object)
            config = config | {"init_args": _filled(kind, config.get("init_args", {}))}
    return {name: with_defaults(each) for name, each in config.items()}


def _filled(kind: type, arguments: dict[str, Any]) -> dict[str, Any]:
    """A class's arguments with its defaults, and likewise the fields of a dataclass among them."""
    parameters = [
        parameter
        for base in reversed(kind.mro())
        for parameter in inspect.signature(base.__init__).parameters.values()  # type: ignore[misc]
    ]
    defaults = {each.name: each.default for each in parameters if each.default is not each.empty}
    filled = plain(defaults) | arguments
    for name, annotation in ((each.name, each.annotation) for each in parameters):
        if is_dataclass(annotation) and isinstance(filled.get(name), dict):
            filled[name] = _filled(annotation, filled[name])  # type: ignore[arg-type]
    return filled
