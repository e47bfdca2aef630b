"""The recommended EFR model."""

from typing import Any

import torch
from torch import Tensor, nn

from emoflip.efr.objective import Triggers
from emoflip.efr.pair_head import PairHead
from emoflip.turns import FrozenTurns
from emotrace.corpora.records import Batch
from emotrace.runtime.flips import zone_start
from emotrace.training.objective import Logits


class PairEfr(FrozenTurns):
    """Scores each recent turn against the flipped one.

    Args:
        window: How many of a record's last turns are candidates.
        hidden: The network's width.
        dropout: On the turns' text.
        threshold: Overrides the threshold that was chosen on validation data.
        zone_only: Learn from, and choose among, only the turns inside the zone.
        members: How many networks to train, each with its own loss. Their logits are averaged.
        warm_start: A checkpoint whose networks to start from.
    """

    run_time_options = ("threshold",)

    def __init__(
        self,
        window: int = 6,
        hidden: int = 64,
        dropout: float = 0.3,
        threshold: float | None = None,
        zone_only: bool = False,
        members: int = 1,
        warm_start: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        heads = [PairHead(self.size, self.labels, window, hidden, dropout) for _ in range(members)]
        self.head, self.others = heads[0], nn.ModuleList(heads[1:])
        self.zone_only, self.warm_start = zone_only, warm_start
        self.objectives = [Triggers(self.summary, at_least_one=True, threshold=threshold)]

    def forward(self, records: Batch) -> Logits:
        return Logits(triggers=self._each_member(records).mean(0))

    def training_loss(self, records: Batch) -> Tensor:
        losses = [self.loss(records, Logits(triggers=own)) for own in self._each_member(records)]
        return torch.stack(losses).mean()

    def _each_member(self, records: Batch) -> Tensor:
        vectors = self.turn_vectors(records)
        heads: list[Any] = [self.head, *self.others]
        logits = torch.stack([head.read(records, vectors) for head in heads])
        starts = [zone_start(r.speakers) if self.zone_only else 0 for r in records]
        turns = zip(records, starts, strict=True)
        outside = [turn < start for record, start in turns for turn in range(len(record.texts))]
        return logits.masked_fill(torch.tensor(outside, device=self.device), -torch.inf)
