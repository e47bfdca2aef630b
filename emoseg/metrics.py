"""Segment IoU, precision, recall and emotion accuracy, as the paper's code computes them."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import torch
from torch import Tensor

from emotrace.conversation import Segment
from emotrace.corpora.records import Pair, Prediction, Record
from emotrace.results import Span
from emotrace.training.metrics import Judgement, RecordMetric, ratio

_MATCH_IOU = 0.5
_SIZES = ("1", "2", "3+")


class Overlap(NamedTuple):
    iou: float
    span: Span | None


def _visible(text: str) -> int:
    return len("".join(text.split()))


def overlaps(text: str, gold: Sequence[Segment], predicted: Sequence[Span]) -> list[Overlap]:
    """For each gold segment in order, the unused prediction with which it has the highest IoU.

    Positions count characters other than white space. A match, at an IoU of 0.5 or more, uses
    the prediction up.

    >>> overlaps("ab cd", [Segment(0, 2, "joy")], [Span(0, 5, "ab cd", "joy", 1.0)])[0].iou
    0.5
    """
    edges = accumulate((_visible(span.text) for span in predicted), initial=0)
    unused = dict(enumerate(pairwise(edges)))
    found = []
    for segment in gold:
        start, end = _visible(text[: segment.start]), _visible(text[: segment.end])
        ious = {
            i: max(0, min(end, right) - max(start, left)) / (max(end, right) - min(start, left))
            for i, (left, right) in unused.items()
        }
        best = max(ious, key=ious.__getitem__, default=None)
        found.append(Overlap(0.0, None) if best is None else Overlap(ious[best], predicted[best]))
        if best is not None and ious[best] >= _MATCH_IOU:
            del unused[best]
    return found


def segment_counts(text: str, gold: Sequence[Segment], predicted: Sequence[Span]) -> list[float]:
    """Gold segments, predictions, summed IoU, matches, and matches with the right emotion."""
    found = overlaps(text, gold, predicted)
    right = [
        span.emotion == segment.emotion
        for segment, (iou, span) in zip(gold, found, strict=True)
        if span and iou >= _MATCH_IOU
    ]
    return [len(gold), len(predicted), sum(iou for iou, _ in found), len(right), sum(right)]


class SegmentScores(RecordMetric):
    """IoU, recall and emotion accuracy divide by all gold segments, and precision by predictions.

    Each is given overall, and with a suffix for texts of 1, 2, or 3 and more gold segments.
    """

    headline = ("iou", "emotion_accuracy")
    counts: Tensor

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.add_state("counts", torch.zeros(len(_SIZES), 5), "sum")

    @staticmethod
    def applies(record: Record) -> bool:
        return any(record.segments)

    def update(self, pairs: Sequence[Pair]) -> None:
        rows, sizes = [], []
        for record, prediction in pairs:
            for text, gold, spans in zip(
                record.texts, record.segments, prediction.spans, strict=True
            ):
                if gold:
                    rows.append(segment_counts(text, gold, spans))
                    sizes.append(min(len(gold), len(_SIZES)) - 1)
        where = torch.tensor(sizes, dtype=torch.long, device=self.device)
        self.counts = self.counts.index_add(0, where, self.counts.new_tensor(rows).view(-1, 5))

    def compute(self) -> dict[str, Tensor]:
        scores = {}
        suffixes = ["", *(f"_{size}" for size in _SIZES)]
        for suffix, counts in zip(suffixes, [self.counts.sum(0), *self.counts], strict=True):
            gold, predicted, iou, matches, right = counts
            scores[f"iou{suffix}"] = ratio(iou, gold)
            scores[f"precision{suffix}"] = ratio(matches, predicted)
            scores[f"recall{suffix}"] = ratio(matches, gold)
            scores[f"emotion_accuracy{suffix}"] = ratio(right, gold)
        return scores

    @staticmethod
    def judge(record: Record, prediction: Prediction) -> list[Judgement]:
        return [
            Judgement(record.id, text[s.start : s.end], s.emotion, span.emotion, span.score)
            for text, gold, spans in zip(
                record.texts, record.segments, prediction.spans, strict=True
            )
            for s, (_, span) in zip(gold, overlaps(text, gold, spans), strict=True)
            if span
        ]
