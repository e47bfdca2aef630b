"""A turn's emotion from the turns around it, whoever the speakers are."""

import numpy as np
import torch
from torch import Tensor, nn

from emotrace.corpora.records import Batch
from emotrace.runtime.context import ABSENT, SAME_SPEAKER, neighbours

_HEADS = 4


class Mood(nn.Module):
    """Logits [turns, labels] from a speaker's earlier turns, each counting half of the next."""

    def __init__(self, size: int, labels: int) -> None:
        super().__init__()
        self.vote = nn.Linear(size, labels, bias=False)
        self.room = nn.Linear(size, labels)

    def forward(self, own: Tensor, earlier: Tensor, relations: Tensor) -> Tensor:
        same = (relations == SAME_SPEAKER).float()
        weights = same * 0.5 ** (1 + same.sum(1, keepdim=True) - same.cumsum(1))
        return self.room(own).sigmoid() * self.vote((earlier * weights[..., None]).sum(1))


class ContextHead(nn.Module):
    """Neighbouring turn vectors [turns, slots, size] and their relations to [turns, labels].

    Each turn attends to `before` earlier and `after` later turns. It knows how far away each is,
    and whether its own speaker said it. With `mood`, what its speaker said lately votes too, as far
    as the turn leaves room: "Fine." keeps a mood that "Thanks, it works!" ends.
    """

    def __init__(
        self, size: int, labels: int, before: int, after: int, dropout: float, mood: bool = False
    ) -> None:
        super().__init__()
        self.offsets = range(-before, after + 1)
        self.places = nn.Embedding(3 * len(self.offsets), size)
        self.preferences = nn.Embedding(3 * len(self.offsets), _HEADS)
        nn.init.normal_(self.places.weight, std=0.02)
        self.query = nn.Linear(size, size)
        self.dropout = nn.Dropout(dropout)
        self.mix = nn.Sequential(nn.Linear(2 * size, size), nn.GELU(), self.dropout)
        self.output = nn.Linear(2 * size, labels)
        self.mood = Mood(size, labels) if mood else None

    def forward(self, around: Tensor, relations: Tensor) -> Tensor:
        own = self.dropout(around[:, -self.offsets.start])
        places = relations + 3 * torch.arange(len(self.offsets), device=relations.device)
        keys = (around + self.places(places)).unflatten(-1, (_HEADS, -1))
        query = self.query(own).unflatten(-1, (_HEADS, -1))
        scores = (keys * query[:, None]).mean(-1) + self.preferences(places)
        weights = scores.masked_fill(relations[..., None] == ABSENT, -1e4).softmax(dim=1)
        context = self.dropout((keys * weights[..., None]).sum(1).flatten(1))
        logits = self.output(torch.cat([own, self.mix(torch.cat([own, context], -1))], -1))
        if self.mood:
            earlier = slice(-self.offsets.start)
            return logits + self.mood(own, around[:, earlier], relations[:, earlier])
        return logits

    def read(self, records: Batch, vectors: Tensor) -> Tensor:
        """The logits for the records' turns, given one vector a turn."""
        positions = [position for record in records for position in range(len(record.texts))]
        speakers = [speaker for record in records for speaker in record.speakers]
        slots = neighbours(positions, speakers, np.arange(len(positions)), self.offsets)
        turns, relations = (torch.from_numpy(each).to(vectors.device) for each in slots)
        return self(vectors[turns], relations)
