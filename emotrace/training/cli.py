"""`fit`, `validate`, `test` and `predict`: the LightningCLI."""

import signal
import time
from contextlib import nullcontext
from functools import reduce
from pathlib import Path
from typing import Any

import wandb
import yaml
from pytorch_lightning import Callback, LightningDataModule, Trainer
from pytorch_lightning.cli import LightningArgumentParser, LightningCLI
from pytorch_lightning.utilities.exceptions import SIGTERMException

from emotrace.errors import EmotraceError
from emotrace.training import hardware
from emotrace.training.callbacks import tracking
from emotrace.training.callbacks.checkpointing import FolderCheckpoint
from emotrace.training.callbacks.predictions import AnswerWriter
from emotrace.training.callbacks.recording import ScoreRecorder
from emotrace.training.paths import shipped_config
from emotrace.training.quiet import quiet_libraries
from emotrace.training.runs import checkpoints, folders, recipes
from emotrace.training.task import Task


class TrainingCLI(LightningCLI):
    """Gives each recipe and seed a folder, resumes from it, and records what `test` measures."""

    model: Task
    datamodule: Any

    def __init__(self, arguments: list[str]) -> None:
        self._started, self._asked = time.monotonic(), arguments[0]
        self._flags = [argument.partition("=")[0] for argument in arguments]
        base = {"default_config_files": [str(shipped_config("base.yaml"))]}
        super().__init__(
            Task,
            LightningDataModule,
            subclass_mode_model=True,
            subclass_mode_data=True,
            save_config_callback=None,
            auto_configure_optimizers=False,
            load_from_checkpoint_support=False,
            parser_kwargs={"prog": "emotrace"} | dict.fromkeys(self.subcommands(), base),
            args=[_find_config(argument) for argument in arguments],
        )

    def subcommands(self) -> dict[str, set[str]]:  # type: ignore[override]
        """Only the one that was asked for, as each one's parser is slow to build."""
        return {self._asked: super().subcommands()[self._asked]}

    def add_arguments_to_parser(self, parser: LightningArgumentParser) -> None:
        add = parser.add_argument
        add("--task", type=str, required=True, help="Groups runs, and names their results folder.")
        add("--name", type=str, required=True, help="Names the recipe within its task.")
        add("--weights", type=str | None, help="Use the best checkpoint of the recipe so named.")
        add("--runs", type=str, help="The folder for checkpoints and logs.")
        add("--results", type=str, help="The folder in which `test` records scores.")
        add("--wandb", type=tracking.WandbMode, help="Only `online` sends anything anywhere.")
        add("--output", type=str | None, help="Where `predict` writes: .jsonl, .json or .txt.")
        parser.link_arguments("data", "model.init_args.summary", self._summary, "instantiate")

    def _summary(self, datamodule: Any) -> dict[str, Any]:
        return {} if self._checkpoint else datamodule.summary()

    @property
    def options(self) -> Any:
        return self.config[self.config.subcommand]

    def _folder(self, name: str | None = None) -> Path:
        given = self.options
        return folders.run_folder(given.runs, given.task, name or given.name, given.seed_everything)

    def _parse_ckpt_path(self) -> None:
        """Lightning's own, which has no switch, imports the classes that a checkpoint names."""

    def before_instantiate_classes(self) -> None:
        path, self._best = self.options.ckpt_path, self._folder(self.options.weights) / folders.BEST
        is_default = self.subcommand != "fit" and path in (None, "best")
        if is_default:
            path = self._best if self._best.exists() else None
        self._checkpoint = Path(path) if path else None
        self._stored = checkpoints.read(path, tensors=False, finished=is_default) if path else {}
        dumped = yaml.safe_load(self.parser.dump(self.config, skip_unset=False))
        self._settings = dumped[self.subcommand]

    def instantiate_classes(self) -> None:
        loader = [(self._load_model, Task, True)] if self._checkpoint else None
        self.config_init = self.parser.instantiate(self.config, instantiators=loader)
        built = self.config_init[str(self.subcommand)]
        self.model, self.datamodule = built.model, built.data
        built.ckpt_path = None  # the model already has its weights
        self.trainer = self.instantiate_trainer()

    def _load_model(self, kind: type[Task], **asked: Any) -> Task:
        """The checkpoint's model, with those of the command's settings that need no new `fit`."""
        assert self._checkpoint
        if (held := self._stored["emotrace"]["class_path"]) != recipes.class_path(kind):
            raise EmotraceError(
                f"{self._checkpoint}: holds a {held}, but the config is for a {kind.__name__}"
            )
        free = {name: asked[name] for name in kind.run_time_options}
        endpoint = getattr(asked.get("encoder"), "endpoint", None)
        model = kind.load_from_checkpoint(self._checkpoint, endpoint=endpoint, **free)
        for flag in (flag for flag in self._flags if flag.startswith("--model.")):
            if _setting(flag, self._settings["model"]) != _setting(flag, model.config):
                raise EmotraceError(f"{flag} differs from the checkpoint's, which fixes it")
        return model

    def instantiate_trainer(self, **kwargs: Any) -> Trainer:
        stage, folder, settings = str(self.subcommand), self._folder(), self._settings
        if stage != "fit" and self.model.is_trainable and not self._checkpoint:
            checkpoints.read(self._best)  # says that it is missing
        settings["model"] = self.model.config
        schedule = {key: settings["trainer"][key] for key in recipes.SCHEDULE}
        if stage != "fit" and self._stored:
            schedule = checkpoints.recipe_of(self._stored)["trainer"] or schedule
        self._recipe = recipes.Recipe(
            model=settings["model"], data=settings["data"], trainer=schedule
        )
        trainer = self.config_init[stage].trainer
        if trainer.precision is None:
            kwargs["precision"] = hardware.precision_for(trainer.accelerator)
        if trainer.logger is None:
            mode: tracking.WandbMode = "disabled" if stage == "predict" else self.options.wandb
            kwargs["logger"] = tracking.loggers(folder, stage, mode, settings)
        self.trainer_defaults = {"callbacks": self._callbacks(folder)}
        plugins = [checkpoints.RunCheckpointIO(self._recipe, self._started)]
        plugins += trainer.plugins or []
        return super().instantiate_trainer(default_root_dir=folder, plugins=plugins, **kwargs)

    def _callbacks(self, folder: Path) -> list[Callback]:
        options = self.options
        if self.subcommand == "predict":
            return [AnswerWriter(Path(options.output or folder / "predictions.jsonl"))]
        if self.subcommand != "test":
            best = {"monitor": "val/score", "mode": "max", "save_weights_only": True}
            return [
                FolderCheckpoint(folder / folders.BEST, **best),
                FolderCheckpoint(folder / folders.LAST),
            ]
        recorder = ScoreRecorder(
            Path(options.results, options.task, f"{options.name}.json"),
            self._recipe,
            options.seed_everything,
            self._stored.get("emotrace", {}),
            folder / folders.SCORES,
            self._is_variant(),
        )
        return [recorder, tracking.WandbDiagnostics()]

    def _is_variant(self) -> bool:
        """Whether a test departs from the run that its name stands for."""
        if self._checkpoint and self._checkpoint.resolve() != self._best.resolve():
            return True
        if self._checkpoint and not self.options.weights:
            return not recipes.same(checkpoints.recipe_of(self._stored), self._recipe)
        return any(flag.startswith(("--model", "--data")) for flag in self._flags)

    def fit(self, ckpt_path: None, **kwargs: Any) -> None:
        if not self.model.is_trainable or self.options.weights:
            print(f"{self.options.name} has nothing to train.")
            return
        if self._stored and "optimizer_states" not in self._stored:
            raise EmotraceError(f"{self._checkpoint}: holds weights alone; resume from last.ckpt")
        if not self.model.subsets_of(self.datamodule.records("val")):
            raise EmotraceError(
                "the validation split has no labels by which to choose the best epoch. "
                "Label more conversations, or give --data.val"
            )
        folder, run = self._folder(), (self._recipe, self.model.summary)
        last, is_first = folder / folders.LAST, self.trainer.is_global_zero
        with folders.claimed(folder, *run, self._checkpoint) if is_first else nullcontext():
            if is_first:
                config = self._settings | {"ckpt_path": None}  # or `test` would load last.ckpt
                (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
            resumes = self._checkpoint or folders.was_made_by(last, *run)
            self.trainer.fit(ckpt_path=last if resumes else None, **kwargs)
        if is_first and (folder / folders.BEST).exists():
            print(f"Best checkpoint: {folder / folders.BEST}")

    def before_test(self) -> None:
        self.trainer.validate(self.model, datamodule=self.datamodule, verbose=False)


def _setting(flag: str, model: dict[str, Any]) -> Any:
    """What a model's config holds at a flag such as --model.encoder.name."""
    keys = flag.removeprefix("--model.").removeprefix("init_args.").rstrip("+").split(".")
    return reduce(lambda within, key: (within or {}).get(key), keys, model["init_args"])


def _find_config(argument: str) -> str:
    """Outside a checkout, configs/... names a config that came with the package."""
    flag, equals, path = argument.rpartition("=")
    if path.startswith("configs/") and not Path(path).exists():
        return flag + equals + str(shipped_config(path.removeprefix("configs/")))
    return argument


def main(arguments: list[str]) -> None:
    status = 1
    try:
        with quiet_libraries():
            TrainingCLI(arguments)
        status = 0
    except SIGTERMException:  # Lightning's is an exit with status 0
        raise SystemExit(128 + signal.SIGTERM) from None
    finally:
        wandb.finish(status)  # or the next run in this process would join this one
