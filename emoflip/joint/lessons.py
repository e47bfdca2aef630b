"""What teachers say of records: asked of their checkpoints, or kept in a file without the text."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np
import torch

from emoflip.joint.script_teacher import ScriptTeacher
from emotrace.corpora.records import Batch, Record
from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.training.encoders.cache import EmbeddingCache
from emotrace.training.hardware import has_bf16
from emotrace.training.objective import as_array
from emotrace.training.paths import cache_folder
from emotrace.training.ragged import one_hot
from emotrace.training.task import Task

SUFFIX = ".npz"
_TURNS_PER_PASS = {"cpu": 128, "cuda": 1024}


def key(record: Record) -> int:
    """A record is known by what its teacher read, so a lesson cannot pass to a changed text."""
    read = json.dumps([record.texts, record.speakers, bool(record.triggers)])
    return int.from_bytes(hashlib.blake2b(read.encode(), digest_size=6).digest())


@dataclass
class Lessons:
    """For each record's key, a row for each thing labelled: the chance of each of `labels`.

    A `ScriptTeacher`'s rows go on with the chance of each trigger, as its `teach` gives them.
    """

    kind: str
    labels: list[str]
    rows: dict[int, np.ndarray]
    learnt_from: Sequence[str] = ()  # in a file, the corpora behind its teachers

    @classmethod
    def given_by(cls, path: str, records: Batch, device: torch.device) -> Self:
        """Those of a file of lessons, or of a checkpoint."""
        if path.endswith(SUFFIX):
            return cls.load(path)
        teacher = Task.load_from_checkpoint(path, device, finished=True).eval()
        if isinstance(teacher, ScriptTeacher):
            records = [record for record in records if not record.triggers]
        rows = zip(map(key, records), _cached(teacher, Path(path), records), strict=True)
        return cls(teacher.objectives[0].kind, teacher.objectives[0].labels, dict(rows))

    @classmethod
    def mean(cls, several: Sequence[Self], labels: list[str]) -> Self:
        """Under these labels. A flip's triggers come from the teachers that found it."""
        gathered = defaultdict(list)
        for each in several:
            rename = as_array(one_hot(each.labels, labels, torch.device("cpu")))
            for record, rows in each.rows.items():
                gathered[record].append((rows[:, : len(rename)] @ rename, rows[:, len(rename) :]))
        means = {}
        for record, answers in gathered.items():
            chances, triggers = map(np.stack, zip(*answers, strict=True))
            finders = triggers.any(axis=2, keepdims=True).sum(axis=0).clip(min=1)
            means[record] = np.hstack([chances.mean(axis=0), triggers.sum(axis=0) / finders])
        return cls(several[0].kind, labels, means)

    def save(self, path: Path) -> None:
        """Chances are kept to the nearest hundredth."""
        about = json.dumps(vars(replace(self, rows={})))
        percent = (100 * np.concatenate(list(self.rows.values()))).round().astype(np.uint8)
        sizes = np.array([len(rows) for rows in self.rows.values()], np.uint16)
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez_compressed(
                file, about=about, keys=list(self.rows), sizes=sizes, percent=percent
            )

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with np.load(path) as stored:
                parts = np.split(stored["percent"] / np.float32(100), stored["sizes"].cumsum()[:-1])
                rows = dict(zip(stored["keys"].tolist(), parts, strict=True))
                return cls(**json.loads(stored["about"].item()) | {"rows": rows})
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
            raise EmotraceError(f"{path}: damaged, or not a file of lessons") from None


def _cached(teacher: Task, path: Path, records: Batch) -> list[np.ndarray]:
    keys = [json.dumps(vars(record)) for record in records]
    by_key = dict(zip(keys, records, strict=True))
    return EmbeddingCache(
        cache_folder() / "teachers.sqlite",
        [str(path.resolve()), path.stat().st_mtime_ns],
        lambda new: _predict(teacher, [by_key[each] for each in new]),
    )(keys)


@torch.no_grad()
def _predict(teacher: Task, records: Batch) -> list[np.ndarray]:
    found: list[np.ndarray] = []
    size = _TURNS_PER_PASS.get(teacher.device.type, _TURNS_PER_PASS["cpu"])
    passes = (np.cumsum([len(record.texts) for record in records]) // size).tolist()
    for _, group in groupby(zip(passes, records, strict=True), itemgetter(0)):
        batch = [record for _, record in group]
        with torch.autocast(teacher.device.type, torch.bfloat16, has_bf16(teacher.device)):
            if isinstance(teacher, ScriptTeacher):
                found += teacher.teach(batch)
                continue
            calibrated = teacher.objectives[0].calibrated_logits(batch, teacher.infer(batch))
        found += map(as_array, calibrated.logits.softmax(-1).split(calibrated.counts))
    return found
