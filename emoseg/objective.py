"""Learning and decoding spans."""

from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from emoseg.metrics import SegmentScores
from emotrace.corpora.counts import Summary
from emotrace.corpora.records import Batch, Prediction, texts_of
from emotrace.runtime.spans import decode_spans
from emotrace.runtime.tokens import Tokens
from emotrace.training.objective import (
    TEMPERATURE,
    CalibratedLogits,
    Grid,
    Logits,
    Objective,
    as_array,
    mean_of,
)
from emotrace.training.ragged import indices, means


class Alignment(NamedTuple):
    """Gold segments as positions among a batch's tokens."""

    tokens: list[int]  # the tokens of each segment in turn
    lengths: list[int]  # how many of those each segment has
    emotions: list[str]  # of each segment
    mixed: list[bool]  # whether each has another in its text
    words: list[int]  # the tokens at which a span could open, first words aside
    opens: list[bool]  # whether a segment does open there


def align(records: Batch, tokens: list[Tokens]) -> Alignment:
    found = Alignment([], [], [], [], [], [])
    turns = (
        segments for record in records for segments in record.segments or [[]] * len(record.texts)
    )
    first = 0
    for segments, text in zip(turns, tokens, strict=True):
        edges = [first + word for word in (*text.words, text.size)]
        for segment in segments:
            start, end = (edges[bisect_left(text.offsets, at)] for at in segment[:2])
            found.tokens.extend(range(start, end))
            found.lengths.append(end - start)
            found.emotions.append(segment.emotion)
            found.mixed.append(len(segments) > 1)
        if segments:
            starts = {bisect_left(text.offsets, segment.start) for segment in segments}
            found.words.extend(edges[1:-1])
            found.opens.extend(word in starts for word in range(1, len(text.words)))
        first += text.size
    return found


class Spans(Objective):
    """Cross-entropy for each token's emotion and, if the network gives them, for boundaries.

    Args:
        pooled: Average each segment's logits before the loss, as decoding does.
        mixed_weight: How much more a segment counts if its text has several. Among many texts
            with one emotion, every token would otherwise learn its whole text's.
        boundary_limit: The most that a likely boundary can earn, and so how far it can push a
            piece from its best label. An unlikely one costs at most half of this for each logit.
    """

    kind = "spans"
    metric = SegmentScores
    grids = (
        Grid("boundary_weight", [2, 4, 8, 16, 32], "score"),
        Grid("boundary_bias", [-1.5, -1, -0.5, 0, 0.5, 1], "score"),
        TEMPERATURE,
    )

    def __init__(
        self,
        summary: Summary,
        pooled: bool = False,
        mixed_weight: float = 1.0,
        boundary_limit: float | None = None,
    ) -> None:
        super().__init__(summary, boundary_weight=4.0, boundary_bias=0.0)
        self.pooled = pooled
        self.mixed_weight = mixed_weight
        self.boundary_limit = boundary_limit

    def loss(self, records: Batch, logits: Logits) -> Tensor:
        gold = align(records, logits.tokens)
        scores = logits.token_emotions[gold.tokens].float()
        emotions = indices(gold.emotions, self.labels, scores.device)
        weights = scores.new_tensor([self.mixed_weight if each else 1 for each in gold.mixed])
        owners = torch.repeat_interleave(emotions.new_tensor(gold.lengths))
        per_token = functional.cross_entropy(scores, emotions[owners], reduction="none")
        loss = mean_of(per_token * weights[owners])
        if self.pooled:
            pooled = functional.cross_entropy(
                means(scores, gold.lengths), emotions, reduction="none"
            )
            loss = (loss + mean_of(pooled * weights)) / 2
        if len(logits.boundaries):
            boundaries = logits.boundaries[gold.words].float()
            missed = functional.binary_cross_entropy_with_logits(
                boundaries, boundaries.new_tensor(gold.opens), reduction="none"
            )
            loss = loss + missed.sum() / max(1, len(gold.lengths)) / 2
        return loss

    def calibrated_logits(self, records: Batch, logits: Logits) -> CalibratedLogits:
        """One for each gold segment, so that models with different tokenizers can be compared."""
        gold = align(records, logits.tokens)
        pooled = means(logits.token_emotions[gold.tokens], gold.lengths)
        counts = [sum(map(len, record.segments)) for record in records]
        return CalibratedLogits(pooled / self.settings["temperature"], counts)

    def decode(self, records: Batch, logits: Logits, predictions: list[Prediction]) -> None:
        boundaries = torch.zeros(len(logits.token_emotions))
        if len(logits.boundaries):
            boundaries = self.boundary_scores(logits.boundaries.float())
        spans = iter(
            decode_spans(
                texts_of(records),
                logits.tokens,
                as_array(logits.token_emotions),
                as_array(boundaries),
                self.labels,
                self.settings["temperature"],
            )
        )
        for record, prediction in zip(records, predictions, strict=True):
            prediction.spans = list(islice(spans, len(record.texts)))

    def boundary_scores(self, boundaries: Tensor) -> Tensor:
        """Boundary logits on the scale of the token logits, which Viterbi sums over whole spans."""
        biased = boundaries + self.settings["boundary_bias"]
        scores = biased * self.settings["boundary_weight"]
        if (limit := self.boundary_limit) is None:
            return scores
        return scores.maximum(biased.clamp(max=0) * limit / 2).clamp(max=limit)
