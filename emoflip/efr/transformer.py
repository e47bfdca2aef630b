"""The paper's EFR model."""

from dataclasses import replace
from typing import Any

import torch

from emoflip.efr.objective import Triggers
from emoflip.efr.transformer_network import TriggerTransformer
from emoflip.turns import FrozenTurns
from emotrace.corpora.counts import skew
from emotrace.corpora.records import Batch, Record
from emotrace.runtime.flips import zone_start
from emotrace.training.objective import Logits
from emotrace.training.ragged import one_hot, pad


class TransformerEfr(FrozenTurns):
    """A transformer over speaker-aware and emotion-aware embeddings, with inverse class weights.

    Args:
        window: How many of a record's last turns it reads. Null reads them all.
        emotion_aware: Whether each turn's embedding includes its emotion (section 4.3.4).
        zone_only: Read only the turns inside the zone (section 6.3).
        zone_mask: Drop predictions outside the zone. It can be changed after training.
        threshold: The probability above which a turn is a trigger. It can be changed too.
        width: The transformer's width.
        layers: Its depth.
        heads: Its attention heads.
        feed_forward: The size of its feed-forward layers.
        dropout: Its dropout.
    """

    run_time_options = ("zone_mask", "threshold")

    def __init__(
        self,
        window: int | None = 5,
        emotion_aware: bool = True,
        zone_only: bool = False,
        zone_mask: bool = True,
        threshold: float | None = None,
        width: int = 768,
        layers: int = 6,
        heads: int = 2,
        feed_forward: int = 1024,
        dropout: float = 0.2,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.window, self.emotion_aware, self.zone_only = window, emotion_aware, zone_only
        labels = len(self.labels)
        size = self.size + labels * emotion_aware
        self.network = TriggerTransformer(size, labels, width, layers, heads, feed_forward, dropout)
        others, triggers = skew(self.summary, window, zone_only)
        weight = max(1, others) / max(1, triggers)
        self.objectives = [Triggers(self.summary, weight, zone_mask=zone_mask, threshold=threshold)]

    def _visible(self, record: Record) -> Record:
        start = max(
            len(record.texts) - self.window if self.window else 0,
            zone_start(record.speakers) if self.zone_only else 0,
        )
        lists = {name: getattr(record, name)[start:] for name in ("texts", "speakers", "emotions")}
        return replace(record, **lists)

    def forward(self, records: Batch) -> Logits:
        visible = [self._visible(record) for record in records]
        lengths = [len(record.texts) for record in visible]
        emotions = one_hot([e for r in visible for e in r.emotions], self.labels, self.device)
        turns = self.turn_vectors(visible)
        if self.emotion_aware:
            turns = torch.cat([turns, emotions], dim=-1)
        padded, mask = pad(turns, lengths)
        scores = self.network(padded, pad(emotions, lengths)[0], mask)[mask]
        seen = [
            turn >= len(record.texts) - length
            for record, length in zip(records, lengths, strict=True)
            for turn in range(len(record.texts))
        ]
        where = torch.tensor(seen, device=self.device)
        return Logits(
            triggers=scores.new_full(where.shape, -torch.inf).masked_scatter(where, scores)
        )
