"""The paper's ERC model."""

from typing import Any

import torch

from emoflip.erc.memory_network import Extra, MemoryNetwork
from emoflip.erc.objective import Emotions
from emoflip.turns import FrozenTurns
from emotrace.corpora.records import Batch
from emotrace.training.objective import Logits
from emotrace.training.ragged import pad


class MemoryErc(FrozenTurns):
    """A masked memory network over speaker-aware embeddings.

    Args:
        hidden: The size of every GRU's state.
        hops: How many times the memory is written and read.
        dropout: After the first GRU and the last.
        extras: The layers to add from the authors' code.
        rebalance: Weight each class by its count to the power of minus this.
    """

    def __init__(
        self,
        hidden: int = 256,
        hops: int = 4,
        dropout: float = 0.2,
        extras: list[Extra] | None = None,
        rebalance: float = 0.5,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.network = MemoryNetwork(
            self.size, len(self.labels), hidden, hops, dropout, extras or ()
        )
        self.objectives = [Emotions(self.summary, rebalance)]

    def forward(self, records: Batch) -> Logits:
        lengths = [len(record.texts) for record in records]
        numbers = [record.speakers.index(each) for record in records for each in record.speakers]
        turns, mask = pad(self.turn_vectors(records), lengths)
        speakers, _ = pad(torch.tensor(numbers, device=self.device), lengths)
        return Logits(emotions=self.network(turns, speakers)[mask])
