"""Recording what `test` measures."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emotrace.corpora.records import Pair
from emotrace.errors import EmotraceError
from emotrace.training import hardware
from emotrace.training.callbacks.predictions import Collector
from emotrace.training.runs import diagnostics, scores
from emotrace.training.runs.recipes import Recipe
from emotrace.training.task import Task


@dataclass(eq=False)
class ScoreRecorder(Collector):
    """After a validation and then a test, adds their scores to a results file.

    Args:
        path: The results file.
        recipe: What is being tested.
        seed: Its seed.
        about: The `emotrace` entry of its checkpoint, if it has one.
        own_copy: Where the run keeps these scores for itself, with what `compare` pairs.
        variant: Whether the test departs from the run as it was fitted, and so may take the place
            of no earlier score.
    """

    path: Path
    recipe: Recipe
    seed: int
    about: dict[str, Any]
    own_copy: Path
    variant: bool

    def __post_init__(self) -> None:
        self._scored = 0
        self._run = {
            "val": {},
            "test": {},
            "seconds": self.about.get("seconds", 0.0),
            "peak_memory_mb": self.about.get("peak_memory_mb"),
            "commit": scores.commit(),
        }

    def collected(self, split: str, task: Task, pairs: list[Pair]) -> None:
        self._run[split] = task.scores | {
            f"{subset.prefix}calibration_error": diagnostics.calibration_error(subset.judge(pairs))
            for subset in task.subsets
        }
        self._scored += len(pairs)
        if split == "test":
            self._record(task, pairs)

    def _record(self, task: Task, pairs: list[Pair]) -> None:
        if not task.subsets:
            raise EmotraceError("the test split has no labels to score; `predict` needs none")
        if self._scored < sum(len(task.corpus.dataset(split)) for split in ("val", "test")):
            print("Only some batches were scored, so nothing is recorded.")
            return
        resamples = {
            each.prefix + name: own
            for each in task.subsets
            for name, own in diagnostics.resampled(type(each.metric), each.select(pairs)).items()
        }
        run = self._run | {
            "intervals": diagnostics.intervals(resamples),
            "classes": {
                f"{s.prefix}all": diagnostics.by_class(s.judge(pairs)) for s in task.subsets
            },
            "settings": task.get_extra_state(),
            "hardware": hardware.describe(task.trainer.strategy.root_device),
        }
        encoder = self.recipe["model"]["init_args"].get("encoder")
        subject = {
            "encoder": encoder["name"] if isinstance(encoder, dict) else encoder,
            "config": self.recipe,
            "training": task.training_facts(),
        }
        if not (self.variant and self.own_copy.exists()):
            test_set = {s.prefix: diagnostics.digest(s.select(pairs)) for s in task.subsets}
            pairing = {"test_set": test_set, "resamples": resamples}
            scores.write_json(self.own_copy, subject | run | pairing)
        path = scores.record(self.path, subject, self.seed, run, self.variant)
        print(f"Recorded in {path}")
