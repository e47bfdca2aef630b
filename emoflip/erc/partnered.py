"""Two ERC models that learn apart and answer together."""

from collections.abc import Iterator
from typing import Any

from torch import Tensor

from emoflip.erc.context import ContextErc
from emotrace.corpora.records import Batch
from emotrace.training.objective import Logits


class PartneredErc(ContextErc):
    """Blends its logits with those of a second `ContextErc`, whose mistakes are different ones.

    Each has its own loss. With one loss on the blend, the quicker learner could fit the training
    split and leave the other little to learn. Their gradients are clipped together.

    Args:
        partner: The second model's arguments.
        partner_share: Its share of the blend.
    """

    def __init__(self, partner: dict[str, Any], partner_share: float = 0.5, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._own_groups = list(super().parameter_groups())  # before the partner's weights join
        self.partner = ContextErc(summary=self.summary, **partner)
        self.partner_share = partner_share

    def setup(self, stage: str) -> None:
        super().setup(stage)
        self.partner.setup(stage)

    def forward(self, records: Batch) -> Logits:
        own, other = super().forward(records).emotions, self.partner(records).emotions
        return Logits(emotions=own.float().lerp(other.float(), self.partner_share))

    def training_loss(self, records: Batch) -> Tensor:
        return super().training_loss(records) + self.partner.training_loss(records)

    def parameter_groups(self) -> Iterator[dict[str, Any]]:
        yield from map(dict, self._own_groups)  # an optimiser writes in its groups
        for group in self.partner.parameter_groups():
            yield {"lr": self.partner.lr} | group
