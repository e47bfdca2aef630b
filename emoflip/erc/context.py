"""The recommended ERC model."""

from typing import Any

from torch import nn

from emoflip.erc.context_head import ContextHead
from emoflip.erc.ngrams import CharacterNgrams
from emoflip.erc.objective import Emotions
from emotrace.training.finetuned import FineTuned
from emotrace.training.objective import Logits
from emotrace.training.ragged import means
from emotrace.training.records import Batch, texts_of


class ContextErc(FineTuned):
    """A fine-tuned encoder reads each turn once, and a small network reads the turns together.

    Args:
        hidden: The size of a turn's vector.
        before: How many earlier turns a turn attends to.
        after: How many later ones.
        dropout: In the context network.
        rebalance: Weight each class by its count to the power of minus this.
        ngrams: Add character n-grams to each turn's vector.
    """

    def __init__(
        self,
        hidden: int = 256,
        before: int = 6,
        after: int = 3,
        dropout: float = 0.1,
        rebalance: float = 0.0,
        ngrams: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.projection = nn.Linear(self.encoder.size, hidden)
        self.ngrams = CharacterNgrams(hidden, dropout=0.5) if ngrams else None
        self.head = ContextHead(hidden, len(self.labels), before, after, dropout)
        self.objectives = [Emotions(self.summary, rebalance)]

    def forward(self, records: Batch) -> Logits:
        texts = texts_of(records)
        tokens, vectors = self.encoder(texts)
        turns = self.projection(means(vectors, [each.size for each in tokens]))
        if self.ngrams:
            turns = turns + self.ngrams(texts)
        return Logits(emotions=self.head.read(records, turns))
