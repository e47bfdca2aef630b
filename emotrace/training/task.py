"""The LightningModule that every model extends."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

import torch
import torch.distributed
from pytorch_lightning import LightningModule
from torch import Tensor

from emotrace.corpora.counts import Summary
from emotrace.corpora.records import Batch, Pair, Prediction, texts_of
from emotrace.training.encoders.frozen import FrozenEncoder
from emotrace.training.metrics import RecordMetric
from emotrace.training.objective import Logits, Objective

_WARMUP = 0.08


class Part(NamedTuple):
    """The pairs of one corpus that one metric applies to."""

    prefix: str  # empty when there is no other part
    metric: type[RecordMetric]
    pairs: list[Pair]


class Task(LightningModule):
    """A subclass builds a network, lists its `objectives` and maps records to `Logits`.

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

    objectives: list[Objective]
    frozen: FrozenEncoder | None = None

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
        self.summary = Summary(**summary)  # type: ignore[typeddict-item]
        self.labels = self.summary["labels"]
        self.lr = lr
        self.weight_decay = weight_decay
        self.optimizer = optimizer
        self.schedule = schedule
        self.calibrate = calibrate
        self.pairs: list[Pair] = []
        """Every process's records and predictions, from the latest validation or test."""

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

    def parts(self, pairs: Sequence[Pair]) -> list[Part]:
        parts = [
            Part(f"{corpus}/{objective.kind}/", objective.metric, chosen)
            for corpus in dict.fromkeys(record.corpus for record, _ in pairs)
            for objective in self.objectives
            if (
                chosen := [
                    p for p in pairs if p[0].corpus == corpus and objective.metric.applies(p[0])
                ]
            )
        ]
        return [parts[0]._replace(prefix="")] if len(parts) == 1 else parts

    def training_facts(self) -> dict[str, Any]:
        """What a results file says of the training split."""
        counts = zip(self.labels, self.summary["label_counts"], strict=True)
        return {"digest": self.summary["digest"], "labels": dict(counts)}

    def setup(self, stage: str) -> None:
        if self.frozen:
            self.frozen.device = self.trainer.strategy.root_device
            self.frozen.embed(texts_of(self.corpus.records_for(stage)))

    def transfer_batch_to_device(self, batch: Batch, device: Any, dataloader_idx: int) -> Batch:
        return batch  # records hold text; `forward` makes the tensors

    def training_step(self, records: Batch) -> Tensor:
        loss = self.training_loss(records)
        self.log("train/loss", loss, prog_bar=True, batch_size=len(records))
        return loss

    def predict_step(self, records: Batch) -> list[Pair]:
        return self.decode(records, self.infer(records)) if records else []

    def validation_step(self, records: Batch) -> None:
        self.pairs += self.predict_step(records)

    def test_step(self, records: Batch) -> None:
        self.validation_step(records)

    def on_validation_epoch_start(self) -> None:
        self.pairs = []

    def on_test_epoch_start(self) -> None:
        self.pairs = []

    def on_validation_epoch_end(self) -> None:
        self._log_scores("val")

    def on_test_epoch_end(self) -> None:
        self._log_scores("test")

    def _log_scores(self, split: str) -> None:
        self.pairs = gather(self.pairs)
        merits = []
        for part in self.parts(self.pairs):
            scores = part.metric.score(part.pairs)
            merits.append(part.metric.headline_score(scores))
            self.log_dict({f"{split}/{part.prefix}{name}": v for name, v in scores.items()})
        self.log(f"{split}/score", sum(merits) / max(1, len(merits)), prog_bar=True)

    def get_extra_state(self) -> dict[str, dict[str, float]]:
        return {objective.kind: dict(objective.settings) for objective in self.objectives}

    def set_extra_state(self, state: dict[str, dict[str, float]]) -> None:
        for objective in self.objectives:
            objective.settings = dict(state[objective.kind])

    def parameter_groups(self) -> Iterator[dict[str, Any]]:
        yield {"params": self.parameters()}

    def configure_gradient_clipping(self, optimizer: Any, *_: Any, **__: Any) -> None:
        """Lightning's own refuses fused optimisers, though bf16 has no gradients to unscale."""
        if limit := self.trainer.gradient_clip_val:
            torch.nn.utils.clip_grad_norm_(self.parameters(), limit, foreach=True)

    def configure_optimizers(self) -> Any:
        kind = torch.optim.Adam if self.optimizer == "adam" else torch.optim.AdamW
        fused = self.trainer.precision != "16-mixed"  # it would unscale gradients after clipping
        optimizer = kind(
            self.parameter_groups(), self.lr, weight_decay=self.weight_decay, fused=fused
        )
        if self.schedule == "constant":
            return optimizer
        steps = max(1, self.trainer.estimated_stepping_batches)

        def share(step: int) -> float:
            return max(
                0.0, min((step + 1) / (_WARMUP * steps), (1 - step / steps) / (1 - _WARMUP), 1)
            )

        scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, share)
        return {
            "optimizer": optimizer,
            "lr_scheduler": {"scheduler": scheduler, "interval": "step"},
        }


def gather(pairs: list[Pair]) -> list[Pair]:
    """Every process's pairs."""
    if not torch.distributed.is_initialized():
        return pairs
    shares: list[Any] = [None] * torch.distributed.get_world_size()
    torch.distributed.all_gather_object(shares, pairs)
    return [pair for share in shares for pair in share]
