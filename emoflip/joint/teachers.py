"""Distillation: the student also learns the probabilities that larger models give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from emoflip.joint.lessons import Lessons, key
from emoflip.joint.script_teacher import felt
from emotrace.corpora.records import Batch, Record
from emotrace.errors import EmotraceError
from emotrace.runtime.flips import flip_turns
from emotrace.training.objective import CalibratedLogits


class SoftTargets:
    """For each record of a corpus that its teachers have read, the mean of their probabilities."""

    def __init__(
        self,
        paths: Sequence[str],
        records: Batch,
        labels: dict[str, list[str]],
        device: torch.device,
    ) -> None:
        keys = {record.id: key(record) for record in records}
        given = [Lessons.given_by(path, records, device) for path in paths]
        given = [
            replace(each, rows={k: each.rows[k] for k in keys.values() if k in each.rows})
            for each in given
        ]
        self.kind, self.labels = given[0].kind, labels[given[0].kind]
        mean, width = Lessons.mean(given, self.labels).rows, len(self.labels)
        if not mean:
            raise EmotraceError(f"{', '.join(paths)}: no lesson is for {records[0].corpus!r}")
        rows = {name: mean[each] for name, each in keys.items() if each in mean}
        self.targets = {name: each[:, :width] for name, each in rows.items()}
        self._triggers = {name: each[:, width:] for name, each in rows.items()}

    def flips(self, record: Record) -> Iterator[Record]:
        """The flips that the teachers found, with the chance of each trigger as its label."""
        chances = self._triggers.get(record.id)
        if chances is None or not chances.any():
            return
        taught = replace(record, emotions=felt(self.targets[record.id], self.labels), corpus="")
        for turn in flip_turns(taught.speakers, taught.emotions):
            if any(near := chances[turn, : turn + 1].tolist()):
                flip = taught.flip_at(turn, ())
                flip.triggers[-len(near) :] = reversed(near)
                yield flip


def distillation_loss(
    records: Batch, student: CalibratedLogits, soft_targets: dict[str, SoftTargets]
) -> Tensor:
    """Cross-entropy against the teachers, averaged over the things that have one."""
    rows, first = np.zeros(student.logits.shape, np.float32), 0
    for record, count in zip(records, student.counts, strict=True):
        if record.corpus in soft_targets:
            rows[first : first + count] = soft_targets[record.corpus].targets.get(record.id, 0)
        first += count
    targets = student.logits.new_tensor(rows)
    return -(targets * student.logits.log_softmax(-1)).sum() / targets.sum().clamp(min=1)
