"""The recommended EFR model."""

from typing import Any

from emoflip.efr.objective import Triggers
from emoflip.efr.pair_head import PairHead
from emoflip.turns import FrozenTurns
from emotrace.corpora.records import Batch
from emotrace.training.objective import Logits


class PairEfr(FrozenTurns):
    """Scores each recent turn against the flipped one, with the zone as a feature and not a mask.

    Args:
        window: How many of a record's last turns are candidates.
        hidden: The network's width.
        dropout: On the turns' text.
        threshold: Overrides the threshold that was chosen on validation data.
    """

    run_time_options = ("threshold",)

    def __init__(
        self,
        window: int = 6,
        hidden: int = 64,
        dropout: float = 0.3,
        threshold: float | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.head = PairHead(self.size, self.labels, window, hidden, dropout)
        self.objectives = [Triggers(self.summary, at_least_one=True, threshold=threshold)]

    def forward(self, records: Batch) -> Logits:
        return Logits(triggers=self.head.read(records, self.turn_vectors(records)))
