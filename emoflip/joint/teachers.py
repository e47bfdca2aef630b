"""Distillation: the student also learns the probabilities that larger models give."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from emoflip.joint.script_teacher import ScriptTeacher
from emotrace.corpora.records import Batch, Record
from emotrace.training.encoders.cache import EmbeddingCache
from emotrace.training.hardware import has_bf16
from emotrace.training.objective import CalibratedLogits, as_array
from emotrace.training.paths import cache_folder
from emotrace.training.ragged import one_hot
from emotrace.training.task import Task

_TURNS_PER_PASS = 128


def _probabilities(teacher: Task, path: Path, records: Batch) -> list[np.ndarray]:
    """A checkpoint's probabilities for each record, worked out once and kept in the cache."""
    keys = [json.dumps(vars(record)) for record in records]
    by_key = dict(zip(keys, records, strict=True))
    return EmbeddingCache(
        cache_folder() / "teachers.sqlite",
        [str(path.resolve()), path.stat().st_mtime_ns],
        lambda new: _predict(teacher, [by_key[key] for key in new]),
    )(keys)


@torch.no_grad()
def _predict(teacher: Task, records: Batch) -> list[np.ndarray]:
    found: list[np.ndarray] = []
    passes = (np.cumsum([len(record.texts) for record in records]) // _TURNS_PER_PASS).tolist()
    for _, group in groupby(zip(passes, records, strict=True), itemgetter(0)):
        batch = [record for _, record in group]
        with torch.autocast(teacher.device.type, torch.bfloat16, has_bf16(teacher.device)):
            if isinstance(teacher, ScriptTeacher):
                found += teacher.teach(batch)
                continue
            calibrated = teacher.objectives[0].calibrated_logits(batch, teacher.infer(batch))
        found += map(as_array, calibrated.logits.softmax(-1).split(calibrated.counts))
    return found


class SoftTargets:
    """For each record of a corpus, the mean of its teachers' probabilities."""

    def __init__(
        self,
        paths: Sequence[str],
        records: Batch,
        labels: dict[str, list[str]],
        device: torch.device,
    ) -> None:
        totals = []
        for path in paths:
            teacher = Task.load_from_checkpoint(path, device, finished=True).eval()
            self.kind = teacher.objectives[0].kind
            rename = as_array(one_hot(teacher.objectives[0].labels, labels[self.kind], device))
            taught = _probabilities(teacher, Path(path), records)
            parts = (np.hsplit(each, [len(rename)]) for each in taught)
            totals.append([np.hstack([own @ rename, triggers]) for own, triggers in parts])
        self.labels = labels[self.kind]
        self.targets: dict[str, np.ndarray] = {}
        self._triggers: dict[str, np.ndarray] = {}
        for record, *own in zip(records, *totals, strict=True):
            chances, triggers = np.split(np.stack(own), [len(self.labels)], axis=2)
            finders = triggers.any(axis=2, keepdims=True).sum(axis=0)  # not all see each flip
            self.targets[record.id] = chances.mean(axis=0)
            self._triggers[record.id] = triggers.sum(axis=0) / finders.clip(min=1)

    def flips(self, record: Record) -> Iterator[Record]:
        """The flips that the teachers found, with the chance of each trigger as its label."""
        chances = self._triggers[record.id]
        for turn in np.flatnonzero(chances.any(axis=1)).tolist():
            emotions = [self.labels[best] for best in self.targets[record.id].argmax(axis=1)]
            flip = replace(record, emotions=emotions, corpus="").flip_at(turn, ())
            near = chances[turn, : turn + 1].tolist()
            flip.triggers[-len(near) :] = reversed(near)
            yield flip


def distillation_loss(
    records: Batch, student: CalibratedLogits, soft_targets: dict[str, SoftTargets]
) -> Tensor:
    """Cross-entropy against the teachers, averaged over the things that have one."""
    width = student.logits.shape[1]
    rows = [
        soft_targets[r.corpus].targets[r.id]
        if r.corpus in soft_targets
        else np.zeros((count, width))
        for r, count in zip(records, student.counts, strict=True)
    ]
    targets = student.logits.new_tensor(np.concatenate(rows))
    return -(targets * student.logits.log_softmax(-1)).sum() / targets.sum().clamp(min=1)
