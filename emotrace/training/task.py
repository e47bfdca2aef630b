"""The LightningModule that every model extends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

import torch
from pytorch_lightning import Callback, LightningModule
from pytorch_lightning.plugins import Precision
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from emotrace.corpora.counts import Summary
from emotrace.corpora.records import Batch, Pair, Prediction, texts_of
from emotrace.errors import EmotraceError
from emotrace.training.callbacks.calibration import Calibration
from emotrace.training.encoders.frozen import EncoderSpec, FrozenEncoder
from emotrace.training.metrics import Subset
from emotrace.training.objective import Logits, Objective
from emotrace.training.runs import checkpoints, migration, recipes

_WARMUP = 0.08


class Task(LightningModule):
    """A subclass builds a network, lists its `objectives` and maps records to `Logits`.

    Its arguments are saved as hyperparameters, so they should be values that JSON can hold.

    Args:
        summary: The labels and speakers of the training split. The command fills it in.
        lr: The peak learning rate.
        weight_decay: The optimiser's weight decay.
        optimizer: Adam adds the decay to the gradient, and AdamW applies it apart.
        schedule: Hold the rate, or warm it up and then lower it in a line to zero.
        calibrate: After training, choose temperatures, priors and thresholds on validation data.
    """

    run_time_options: ClassVar[tuple[str, ...]] = ()
    """Arguments that come from the command even when the others come from a checkpoint."""

    warm_start: str | None = None
    """A finished run's checkpoint, which gives the first weights under `warm_prefix`."""

    objectives: list[Objective]

    def __init__(
        self,
        summary: dict[str, Any],
        lr: float = 1e-3,
        weight_decay: float = 0.01,
        optimizer: Literal["adam", "adamw"] = "adamw",
        schedule: Literal["constant", "linear"] = "linear",
        calibrate: bool = False,
    ) -> None:
        super().__init__()
        self.save_hyperparameters(logger=False)  # the subclasses' too; `summary` names speakers
        self.summary = Summary(**summary)  # type: ignore[typeddict-item]
        self.labels = self.summary["labels"]
        self.lr = lr
        self.weight_decay = weight_decay
        self.optimizer = optimizer
        self.schedule = schedule
        self.calibrate = calibrate
        self.finished = False
        """Whether these are the final, calibrated weights of a run."""
        self.subsets: list[Subset] = []
        self.scores: dict[str, float] = {}
        """Those of the latest validation or test, over every process."""

    @classmethod
    def load_from_checkpoint(  # type: ignore[override]
        cls,
        checkpoint_path: str | Path,
        map_location: torch.device | str = "cpu",
        *,
        strict: bool = True,
        finished: bool = False,
        endpoint: str | None = None,
        **overrides: Any,
    ) -> Self:
        """Rebuild a model from a checkpoint of any release, whoever wrote it.

        It takes the place of Lightning's loader, which may import the classes that a checkpoint
        names. This one builds `cls`, or a subclass that is part of emotrace, from plain values.

        Args:
            checkpoint_path: The file.
            map_location: The device for the model.
            strict: Whether the weights must fit the model exactly.
            finished: Refuse a checkpoint from the middle of a run, which is not calibrated.
            endpoint: The embeddings service, for a model that was trained on one. A checkpoint
                does not get to choose where texts and keys are sent.
            overrides: Hyperparameters to use in place of the stored ones.
        """
        checkpoint = checkpoints.read(checkpoint_path, finished=finished)
        kind = recipes.resolve(checkpoint["emotrace"]["class_path"], cls)
        arguments = checkpoint["hyper_parameters"]
        try:
            if isinstance(arguments.get("encoder"), dict) and "encoder" not in overrides:
                arguments["encoder"] = _with_endpoint(EncoderSpec(**arguments["encoder"]), endpoint)
            task = kind(**arguments | overrides)
            task.load_state_dict(checkpoint["state_dict"], strict)
        except (EmotraceError, TypeError, RuntimeError) as error:
            raise EmotraceError(f"{checkpoint_path}: {error}") from None
        task.finished = checkpoint["emotrace"]["finished"]
        return task.to(map_location)

    @property
    def warm_prefix(self) -> str:
        """How the names of the weights that a warm start takes begin."""
        return ""

    def start_from(self, path: str, prefix: str = "") -> None:
        """Take a finished run's weights: all, or those whose names begin with `prefix`."""
        checkpoint = checkpoints.read(path, finished=True)
        if not prefix and checkpoint["hyper_parameters"]["summary"]["labels"] != self.labels:
            raise EmotraceError(f"{path}: its heads are for other labels; set warm_start to null")
        names = [name for name in self.state_dict() if name.startswith(prefix)]
        try:
            weights = {n: checkpoint["state_dict"][n] for n in names if n != "_extra_state"}
            self.load_state_dict(weights, strict=False)
        except (KeyError, RuntimeError):
            raise EmotraceError(f"{path}: its weights do not fit this model") from None

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint["hyper_parameters"] = recipes.plain(self.hparams)
        checkpoint["emotrace"] = {
            "format_version": migration.FORMAT_VERSION,
            "class_path": recipes.class_path(type(self)),
            "finished": self.finished,
        }

    @property
    def config(self) -> dict[str, Any]:
        """The `model` section of a config that would build this model."""
        return recipes.model_config(recipes.class_path(type(self)), dict(self.hparams))

    @property
    def is_trainable(self) -> bool:
        return any(True for _ in self.parameters())

    @property
    def corpus(self) -> Any:
        """The trainer's datamodule, whose type this package may not import."""
        return self.trainer.datamodule  # type: ignore[attr-defined]

    def forward(self, records: Batch) -> Logits:
        raise NotImplementedError

    def loss(self, records: Batch, logits: Logits) -> Tensor:
        return torch.stack([each.loss(records, logits) for each in self.objectives]).sum()

    def training_loss(self, records: Batch) -> Tensor:
        return self.loss(records, self(records))

    def infer(self, records: Batch) -> Logits:
        return self([record.unlabelled() for record in records])

    def decode(self, records: Batch, logits: Logits) -> list[Pair]:
        predictions = [Prediction() for _ in records]
        for objective in self.objectives:
            objective.decode(records, logits, predictions)
        return list(zip(records, predictions, strict=True))

    def subsets_of(self, records: Batch) -> list[Subset]:
        """A new metric for each corpus among the records and each kind of label that it has."""
        subsets = []
        for corpus in dict.fromkeys(record.corpus for record in records):
            for objective in self.objectives:
                own = [r for r in records if r.corpus == corpus and objective.metric.applies(r)]
                if own:
                    metric = objective.metric.suited_to(own).to(self.device)
                    subsets.append(Subset(f"{corpus}/{objective.kind}/", corpus, metric))
        return [subsets[0]._replace(prefix="")] if len(subsets) == 1 else subsets

    def headline_scores(self, pairs: Sequence[Pair]) -> dict[str, float]:
        """Score predictions that were made outside a trainer."""
        return {
            subset.prefix + name: score
            for subset in self.subsets_of([record for record, _ in pairs])
            for name, score in subset.metric.score(subset.select(pairs)).items()
            if name in subset.metric.headline
        }

    def training_facts(self) -> dict[str, Any]:
        """What a results file says of the training split."""
        counts = zip(self.labels, self.summary["label_counts"], strict=True)
        return {"digest": self.summary["digest"], "labels": dict(counts)}

    def setup(self, stage: str) -> None:
        for frozen in (each for each in self.children() if isinstance(each, FrozenEncoder)):
            frozen.to(self.device).embed(texts_of(self.corpus.records_for(stage)))
        if stage == "fit" and self.warm_start:  # a resumed run then loads its own weights
            self.start_from(self.warm_start, self.warm_prefix)

    def configure_callbacks(self) -> list[Callback]:
        return [Calibration()]

    def transfer_batch_to_device(self, batch: Batch, device: Any, dataloader_idx: int) -> Batch:
        return batch  # records hold text; `forward` makes the tensors

    def training_step(self, records: Batch) -> Tensor:
        self.finished = False
        loss = self.training_loss(records)
        self.log("train/loss", loss, prog_bar=True, batch_size=len(records))
        return loss

    def predict_step(self, records: Batch) -> list[Pair]:
        return self.decode(records, self.infer(records)) if records else []

    def validation_step(self, records: Batch) -> list[Pair]:  # type: ignore[override]
        pairs = self.predict_step(records)
        for subset in self.subsets:
            subset.metric.update(subset.select(pairs))
        return pairs

    def test_step(self, records: Batch) -> list[Pair]:  # type: ignore[override]
        return self.validation_step(records)

    def on_validation_epoch_start(self) -> None:
        self.subsets = self.subsets_of(self.corpus.records("val"))

    def on_test_epoch_start(self) -> None:
        self.subsets = self.subsets_of(self.corpus.records("test"))

    def on_validation_epoch_end(self) -> None:
        self._log_scores("val")

    def on_test_epoch_end(self) -> None:
        self._log_scores("test")

    def _log_scores(self, split: str) -> None:
        self.scores, headlines = {}, []
        for prefix, _, metric in self.subsets:
            scores = metric.scores()
            self.scores |= {prefix + name: score for name, score in scores.items()}
            headlines.append(metric.headline_score(scores))
        self.log_dict({f"{split}/{name}": score for name, score in self.scores.items()})
        self.log(f"{split}/score", sum(headlines) / max(1, len(headlines)), prog_bar=True)

    def get_extra_state(self) -> dict[str, dict[str, float]]:
        return {objective.kind: dict(objective.settings) for objective in self.objectives}

    def set_extra_state(self, state: dict[str, dict[str, float]]) -> None:
        for objective in self.objectives:
            objective.settings = dict(state[objective.kind])

    def parameter_groups(self) -> Iterator[dict[str, Any]]:
        yield {"params": self.parameters()}

    def configure_gradient_clipping(
        self, optimizer: Any, gradient_clip_val: Any = None, gradient_clip_algorithm: Any = None
    ) -> None:
        """Mixed precision refuses fused optimisers, though bf16 has no gradients to unscale."""
        limit, algorithm = gradient_clip_val or 0, gradient_clip_algorithm or "norm"
        Precision.clip_gradients(self.trainer.precision_plugin, optimizer, limit, algorithm)  # type: ignore[arg-type]

    def configure_optimizers(self) -> Any:
        kind = torch.optim.Adam if self.optimizer == "adam" else torch.optim.AdamW
        fused = self.trainer.precision != "16-mixed"  # it would unscale gradients after clipping
        optimizer = kind(
            self.parameter_groups(), self.lr, weight_decay=self.weight_decay, fused=fused
        )
        if self.schedule == "constant":
            return optimizer
        steps = int(self.trainer.estimated_stepping_batches)
        scheduler = get_linear_schedule_with_warmup(optimizer, int(_WARMUP * steps), steps)
        return {
            "optimizer": optimizer,
            "lr_scheduler": {"scheduler": scheduler, "interval": "step"},
        }


def _with_endpoint(stored: EncoderSpec, endpoint: str | None) -> EncoderSpec:
    if stored.endpoint is None:
        return stored
    if endpoint is None:
        raise EmotraceError(
            "was trained on an embeddings service, and texts go only to one that you name: "
            "give --model.encoder.endpoint, or `endpoint` in Python"
        )
    return replace(stored, endpoint=endpoint)
