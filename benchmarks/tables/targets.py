"""The project's targets on the test splits, keyed by task and score."""

from typing import NamedTuple


class Target(NamedTuple):
    bound: float
    best_known: str = ""
    strict: bool = False

    def __str__(self) -> str:
        return f"{'>' if self.strict else '≥'} {self.bound}"

    def is_met_by(self, score: float) -> bool:
        return score > self.bound if self.strict else score >= self.bound


RECOMMENDED = {
    ("segmentation", "iou"): Target(0.94),
    ("segmentation", "emotion_accuracy"): Target(0.65),
    ("erc_masac", "weighted_f1"): Target(0.47, "about 0.46 for encoders; 0.70 overall"),
    ("erc_meld", "weighted_f1"): Target(0.655, "0.650, RoBERTa-base"),
    ("efr_masac", "f1"): Target(0.7925, "0.7925, a position rule", strict=True),
    ("efr_meld", "f1"): Target(0.76, "0.76, a tuned LLM (one team reports 0.79)"),
}

BUNDLED = {
    ("segmentation", "iou"): Target(0.92),
    ("segmentation", "emotion_accuracy"): Target(0.60),
    ("erc_masac", "weighted_f1"): Target(0.42),
    ("erc_meld", "weighted_f1"): Target(0.62),
    ("efr_meld", "f1"): Target(0.73),
}

# The change in any headline score from the float model to the int8 one.
QUANTISING = Target(-0.01)
