"""The project's targets on the test splits, and when a score meets one."""

from typing import NamedTuple

from emotrace.training.runs.noise import Estimate


class Target(NamedTuple):
    bound: float
    best_known: str = ""

    def verdict(self, score: Estimate | None) -> str:
        """A score above the bound by less than its noise only ties with it."""
        bound = round(self.bound, 6)  # as the files are
        if score is None:
            return f"{bound:.4g}"
        word = "met" if score.low > bound else "tie" if score.mean >= bound else "**missed**"
        return f"{bound:.4g}: {word}"


RECOMMENDED = {
    ("segmentation", "iou"): Target(0.94),
    ("segmentation", "emotion_accuracy"): Target(0.65),
    ("erc_masac", "weighted_f1"): Target(0.48, "about 0.46 for encoders; 0.70 overall"),
    ("erc_meld", "weighted_f1"): Target(0.655, "0.650, RoBERTa-base"),
    ("efr_masac", "f1"): Target(0.7925, "0.7925, a position rule"),
    ("efr_meld", "f1"): Target(0.745, "0.76, a tuned LLM (one team reports 0.79)"),
}

OUTSIDE = {
    "maia/f1": Target(0.55),
    "dailydialog/f1": Target(0.42),
    "enisear/f1": Target(0.62),
    "emocontext/f1": Target(0.72),
    "emosen/f1": Target(0.54),
    "brighter_hindi/f1": Target(0.55),
    "triggers/f1": Target(0.75),
    "triggers_after_fillers/f1": Target(0.68),
    "flips/f1": Target(0.42),
    "joined_comments/found": Target(0.65),
}
LEAD_OVER_RULES = 0.03  # of the bundle's trigger F1, over the best position rule's

_BUNDLED = {"erc_masac": Target(0.45)}
_KEPT_TASKS, _ALLOWED_FALL = ("segmentation", "erc_meld"), 0.015


def bundled(task: str, first_release: float | None) -> Target | None:
    if task in _KEPT_TASKS and first_release is not None:
        return Target(first_release - _ALLOWED_FALL)
    return _BUNDLED.get(task)
