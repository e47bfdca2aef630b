"""`fit`, `validate`, `test` and `predict`: the LightningCLI."""

import logging
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import transformers
import wandb
import yaml
from pytorch_lightning import LightningDataModule, Trainer
from pytorch_lightning.cli import LightningArgumentParser, LightningCLI
from pytorch_lightning.utilities.warnings import PossibleUserWarning

from emotrace.corpora.answers import write_answers
from emotrace.corpora.counts import Summary
from emotrace.errors import EmotraceError
from emotrace.training import hardware
from emotrace.training.callbacks import tracking
from emotrace.training.paths import shipped_config
from emotrace.training.runs import checkpoints, folders, scores
from emotrace.training.task import Task, gather


class TrainingCLI(LightningCLI):
    """Gives each recipe and seed a folder, resumes from it, and records what `test` measures."""

    model: Task
    datamodule: Any

    def __init__(self, arguments: list[str]) -> None:
        self._started = time.monotonic()
        self._model_flags = [a.partition("=")[0] for a in arguments if a.startswith("--model.")]
        self._stored: dict[str, Any] = {}  # what the checkpoint says of itself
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

    def _summary(self, datamodule: Any) -> Summary:
        return self._stored.get("summary") or datamodule.summary()

    @property
    def options(self) -> Any:
        return self.config[self.config.subcommand]

    def _folder(self, name: str | None = None) -> Path:
        options = self.options
        return folders.run_folder(
            options.runs, options.task, name or options.name, options.seed_everything
        )

    def _parse_ckpt_path(self) -> None:
        """Find the checkpoint. Lightning's own would silently override every model flag."""
        options = self.options
        best = self._folder(options.weights) / folders.BEST
        if self.config.subcommand != "fit" and options.ckpt_path in (None, "best"):
            options.ckpt_path = str(best) if best.exists() else None
        if options.ckpt_path is None:
            return
        self._stored = checkpoints.read(options.ckpt_path)["emotrace"]
        self._adopt(self._stored["recipe"]["model"])

    def _adopt(self, model: dict[str, Any]) -> None:
        """Take a checkpoint's settings, all but those that the command may change after `fit`.

        It may hold the config's class, or one that that class extends.
        """
        asked = self.options.model.clone()
        kind = resolve_name(asked.class_path)
        if model["class_path"] not in {f"{c.__module__}.{c.__qualname__}" for c in kind.mro()}:
            raise EmotraceError(
                f"{self.options.ckpt_path}: holds a {model['class_path']}, "
                f"but the config is for a {asked.class_path}"
            )
        free = kind.run_time_options
        fixed = {key: value for key, value in folders.UNSTATED.items() if key in asked.init_args}
        fixed |= {key: value for key, value in model["init_args"].items() if key not in free}
        if isinstance(encoder := fixed.get("encoder"), dict):
            # A checkpoint does not get to choose where texts are sent.
            fixed["encoder"] = {key: value for key, value in encoder.items() if key != "endpoint"}
        update = {"model": model | {"init_args": fixed}}
        self.config = self.parser.parse_object({self.config.subcommand: update}, self.config)
        for flag in self._model_flags:
            key = "init_args." + flag.removeprefix("--model.").removeprefix("init_args.")
            if asked.get(key) != self.options.model.get(key):
                raise EmotraceError(f"{flag} differs from the checkpoint's, which fixes it")

    def instantiate_trainer(self, **kwargs: Any) -> Trainer:
        stage, folder = str(self.subcommand), self._folder()
        self._settings = yaml.safe_load(self._parser(stage).dump(self.options, skip_unset=False))
        self._recipe = folders.recipe_of(self._settings)
        if stage != "fit" and self._stored:
            self._recipe["trainer"] = self._stored["recipe"]["trainer"]
        self._io = checkpoints.RunCheckpointIO(self._recipe, self.model.summary, self._started)
        if stage == "fit" and self.options.ckpt_path is None:
            folders.set_aside_other_run(folder, self._recipe, self.model.summary)
        trainer = self.config_init[stage].trainer
        if trainer.precision is None and hardware.has_bf16(
            hardware.device_for(trainer.accelerator)
        ):
            kwargs["precision"] = "bf16-mixed"
        if trainer.logger is None:
            mode: tracking.WandbMode = "disabled" if stage == "predict" else self.options.wandb
            kwargs["logger"] = tracking.loggers(folder, stage, mode, self._settings)
        self.trainer_defaults = {"callbacks": checkpoints.best_and_last(folder)}
        plugins = [*(trainer.plugins or []), self._io]
        return super().instantiate_trainer(default_root_dir=folder, plugins=plugins, **kwargs)

    def fit(self, ckpt_path: str | None, **kwargs: Any) -> None:
        if not self.model.is_trainable or self.options.weights:
            print(f"{self.options.name} has nothing to train.")
            return
        folder = self._folder()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "config.yaml").write_text(yaml.safe_dump(self._settings, sort_keys=False))
        last = folder / folders.LAST
        self.trainer.fit(ckpt_path=ckpt_path or (last if last.exists() else None), **kwargs)
        if self.trainer.is_global_zero and (folder / folders.BEST).exists():
            folders.finish(folder / folders.BEST, self.trainer, self._io)
            print(f"Best checkpoint: {folder / folders.BEST}")

    def _require_weights(self) -> None:
        if self.model.is_trainable and not self._stored:
            checkpoints.read(self._folder(self.options.weights) / folders.BEST)

    before_validate = before_test = before_predict = _require_weights

    def test(self, verbose: bool, **kwargs: Any) -> None:
        self.trainer.validate(verbose=False, **kwargs)
        val = self.model.parts(self.model.pairs)
        self.trainer.test(verbose=verbose, **kwargs)
        test = self.model.parts(self.model.pairs)
        if not test:
            raise EmotraceError("the test split has no labels to score; `predict` needs none")
        if not self.trainer.is_global_zero:
            return
        tracking.log_diagnostics(test)
        run = scores.measure(val, test) | {
            "settings": self.model.get_extra_state(),
            "seconds": self._stored.get("seconds", 0.0),
            "peak_memory_mb": self._stored.get("peak_memory_mb"),
            "commit": scores.commit(),
            "hardware": hardware.describe(self.trainer.strategy.root_device),
        }
        encoder = self._recipe["model"]["init_args"].get("encoder")
        recipe = {
            "encoder": encoder["name"] if isinstance(encoder, dict) else encoder,
            "config": self._recipe,
            "training": self.model.training_facts(),
        }
        options = self.options
        scores.write_json(self._folder() / folders.SCORES, recipe | run)
        path = Path(options.results, options.task, f"{options.name}.json")
        scores.record(path, recipe, options.seed_everything, run)
        print(f"Recorded in {path}")

    def predict(self, return_predictions: bool | None, **kwargs: Any) -> None:
        path = Path(self.options.output or self._folder() / "predictions.jsonl")
        if path.exists() and any(map(path.samefile, self.datamodule.own_files())):
            raise EmotraceError(f"{path}: the output would overwrite an input")
        batches: Any = self.trainer.predict(return_predictions=True, **kwargs)
        pairs = gather([pair for batch in batches or [] for pair in batch])
        order = {record.id: i for i, record in enumerate(self.datamodule.records_for("predict"))}
        if self.trainer.is_global_zero:
            write_answers(path, sorted(pairs, key=lambda p: order[p[0].id]), self.model.labels)
            print(f"Wrote {path}")


def _find_config(argument: str) -> str:
    """Outside a checkout, configs/... names a config that came with the package."""
    flag, equals, path = argument.rpartition("=")
    if path.startswith("configs/") and not Path(path).exists():
        return flag + equals + str(shipped_config(path.removeprefix("configs/")))
    return argument


@contextmanager
def quiet_libraries() -> Iterator[None]:
    """Hide notices that users can do nothing about."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    for name in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(name).setLevel(logging.WARNING)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PossibleUserWarning)
        for harmless in (
            ".*args parameter",
            "Checkpoint directory",
            ".*LeafSpec",
            ".*transfer_batch_to_device",
        ):
            warnings.filterwarnings("ignore", harmless)
        warnings.filterwarnings("ignore", module="pytorch_lightning.cli")
        yield


def main(arguments: list[str]) -> None:
    try:
        with quiet_libraries():
            TrainingCLI(arguments)
    finally:
        wandb.finish()  # or the next run in this process would join this one
