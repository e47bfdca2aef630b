"""Triggers from pairs of turns: each candidate beside the turn that flipped."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn

from emotrace.corpora.records import Batch
from emotrace.runtime.context import ABSENT, History, TurnFacts, candidates, feature_sizes

_EMOTION_DROPOUT = 0.05


class SpokenDistance(nn.Module):
    """Candidates' states [flips, window, size] to embeddings of how much was said after each.

    Each turn in between adds a learnt weight from 0 to 1, so "Mm-hmm." can come to add nothing.
    """

    def __init__(self, window: int, size: int) -> None:
        super().__init__()
        self.weight = nn.Linear(size, 1)
        self.embedding = nn.Linear(5, size)
        places = torch.arange(window)
        self.is_flip = nn.Buffer((places == window - 1).float()[:, None], persistent=False)
        self.is_later = nn.Buffer((places > places[:, None]).float(), persistent=False)
        self.rates = nn.Buffer(torch.tensor([3.0, 1.0, 0.3]), persistent=False)

    def forward(self, states: Tensor) -> Tensor:
        weights = (self.weight(states) + 1).sigmoid() * (1 - self.is_flip)
        nearness = torch.exp(-(self.is_later @ weights) * self.rates)
        return 2 * self.embedding(torch.cat([nearness, weights, self.is_flip + 0 * weights], -1))


class PairHead(nn.Module):
    """Candidates' vectors [flips, window, size] and features to trigger logits [flips, window].

    The flipped turn is the last candidate. Distance, zone, speakers and emotions enter as
    embeddings, and two convolutions let neighbouring candidates compete. With `skipping`, distance
    counts only the turns that say something.
    """

    def __init__(
        self,
        size: int,
        labels: Sequence[str],
        window: int,
        hidden: int,
        dropout: float,
        skipping: bool = False,
    ) -> None:
        super().__init__()
        self.labels, self.window = labels, window
        *firsts, values = accumulate(feature_sizes(len(labels)), initial=0)
        self.firsts: Tensor
        self.register_buffer("firsts", torch.tensor(firsts), persistent=False)
        self.own, self.target = nn.Embedding(values, hidden), nn.Embedding(values, hidden)
        self.distance: nn.Parameter | SpokenDistance = (
            SpokenDistance(window, hidden)
            if skipping
            else nn.Parameter(torch.randn(window, hidden) * 0.3)
        )
        for table in (self.own, self.target):
            nn.init.normal_(table.weight, std=0.1)
        self.text = nn.Sequential(nn.Dropout(dropout), nn.Linear(size, hidden), nn.Tanh())
        self.pair = nn.Sequential(nn.Dropout(dropout), nn.Linear(3 * hidden, hidden))
        self.layers = nn.ModuleList(
            nn.Sequential(nn.Conv1d(hidden, hidden, 3, padding=1), nn.GELU(), nn.Dropout(0.2))
            for _ in range(2)
        )
        self.output = nn.Linear(hidden, 1)

    def forward(self, vectors: Tensor, features: Tensor) -> Tensor:
        present = (features[..., 2] != ABSENT)[:, None]
        values = features + self.firsts
        text = self.text(vectors)
        flipped = text[:, -1:].expand_as(text)
        states = self.own(values).sum(2) + self.target(values[:, -1:]).sum(2)
        states = states + self.pair(torch.cat([text, flipped, text * flipped], dim=-1))
        distance = self.distance
        states = states + (distance if isinstance(distance, Tensor) else distance(states))
        states = states.transpose(1, 2)
        for layer in self.layers:
            states = states + layer(states * present)
        return self.output(states.transpose(1, 2))[..., 0]

    def read(self, records: Batch, vectors: Tensor) -> Tensor:
        """A logit for each of the records' turns, given one vector a turn."""
        facts: list[TurnFacts] = []
        flips = []
        for record in records:
            emotions = record.emotions or [None] * len(record.texts)
            facts += map(History(self.labels).add, record.speakers, record.texts, emotions)
            flips += [len(facts) - 1] * bool(record.triggers)
        logits = torch.full([len(facts)], -torch.inf, device=vectors.device)
        if not flips:
            return logits
        speakers = [speaker for record in records for speaker in record.speakers]
        slots, described = candidates(facts, speakers, np.array(flips), self.window)
        turns, relations, features = (
            torch.from_numpy(each).to(vectors.device) for each in (*slots, described)
        )
        if self.training:  # users' own labels may be ones that the model has never seen
            features[torch.rand(len(flips)) < _EMOTION_DROPOUT, :, :2] = len(self.labels)
        present = relations != ABSENT
        return logits.index_put((turns[present],), self(vectors[turns], features)[present].float())
