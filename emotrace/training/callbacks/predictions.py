"""Collecting a pass's predictions from every process, and writing those of `predict`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch.distributed
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.callbacks import BasePredictionWriter

from emotrace.corpora.answers import write_answers
from emotrace.corpora.records import Pair
from emotrace.errors import EmotraceError


def gather(batches: Sequence[list[Pair]]) -> list[Pair]:
    """The pairs in every process's batches."""
    shares: list[Any] = [batches]
    if torch.distributed.is_initialized():
        shares *= torch.distributed.get_world_size()
        torch.distributed.all_gather_object(shares, batches)
    return [pair for share in shares for batch in share for pair in batch]


class Collector(Callback):
    """Hands `collected` the predictions of a whole validation or test, in the first process."""

    def collected(self, split: str, task: Any, pairs: list[Pair]) -> None:
        raise NotImplementedError

    def setup(self, trainer: Trainer, pl_module: Any, stage: str) -> None:
        self._batches: list[Any] = []

    def on_test_batch_end(self, trainer: Trainer, pl_module: Any, outputs: Any, *_: Any) -> None:
        self._batches.append(outputs)

    def on_test_end(self, trainer: Trainer, pl_module: Any) -> None:
        pairs = gather(self._batches)
        if trainer.is_global_zero:
            self.collected("test" if trainer.testing else "val", pl_module, pairs)

    on_validation_batch_end, on_validation_end = on_test_batch_end, on_test_end  # type: ignore[assignment]


class AnswerWriter(BasePredictionWriter):
    """Writes the predictions in the input's order, in the form that the path's suffix names."""

    def __init__(self, path: Path) -> None:
        super().__init__("epoch")
        self.path = path

    def setup(self, trainer: Trainer, pl_module: Any, stage: str) -> None:
        if self.path.exists() and any(map(self.path.samefile, pl_module.corpus.own_files())):
            raise EmotraceError(f"{self.path}: the output would overwrite an input")

    def write_on_epoch_end(
        self, trainer: Trainer, pl_module: Any, predictions: Sequence[Any], batch_indices: Any
    ) -> None:
        pairs = gather(predictions)
        if trainer.is_global_zero:
            records = pl_module.corpus.records("predict")
            order = {(record.corpus, record.id): place for place, record in enumerate(records)}
            pairs.sort(key=lambda pair: order[pair[0].corpus, pair[0].id])
            write_answers(self.path, pairs, pl_module.labels)
            print(f"Wrote {self.path}")
