"""The recommended ERC model."""

from dataclasses import replace
from itertools import chain
from typing import Any

from torch import Tensor, nn

from emoflip.erc.context_head import ContextHead
from emoflip.erc.ngrams import CharacterNgrams
from emoflip.erc.objective import Emotions
from emoflip.erc.script import Script
from emotrace.corpora.records import Batch, texts_of
from emotrace.training.encoders.hinglish import Respelling, respelt
from emotrace.training.finetuned import FineTuned
from emotrace.training.objective import Logits
from emotrace.training.ragged import means


class ContextErc(FineTuned):
    """A fine-tuned encoder reads each turn once, and a small network reads the turns together.

    Args:
        hidden: The size of a turn's vector.
        before: How many earlier turns a turn attends to.
        after: How many later ones.
        dropout: In the context network.
        rebalance: Weight each class by its count to the power of minus this.
        ngrams: Add character n-grams to each turn's vector.
        script: Encode a conversation as one text, with its speakers' names, and not turn by turn.
        respelling: Put romanised Hindi words into Devanagari or English for the encoder.
    """

    def __init__(
        self,
        hidden: int = 256,
        before: int = 6,
        after: int = 3,
        dropout: float = 0.1,
        rebalance: float = 0.0,
        ngrams: bool = False,
        script: bool = False,
        respelling: Respelling | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.script, self.respelling = script, respelling
        self.projection = nn.Linear(self.encoder.size, hidden)
        self.ngrams = CharacterNgrams(hidden, dropout=0.5) if ngrams else None
        self.head = ContextHead(hidden, len(self.labels), before, after, dropout)
        self.objectives = [Emotions(self.summary, rebalance)]

    def forward(self, records: Batch) -> Logits:
        turns = self.projection(self._turn_vectors(records))
        if self.ngrams:
            turns = turns + self.ngrams(texts_of(records))
        return Logits(emotions=self.head.read(records, turns))

    def training_loss(self, records: Batch) -> Tensor:
        """A flip's record repeats its dialogue's turns and teaches no emotion, so is not read."""
        records = [record for record in records if not record.triggers] or records
        return self.loss(records, ContextErc.forward(self, records))

    def _turn_vectors(self, records: Batch) -> Tensor:
        records = [
            replace(record, texts=[respelt(text, self.respelling) for text in record.texts])
            for record in records
        ]
        if not self.script:
            tokens, vectors = self.encoder(texts_of(records))
            return means(vectors, [each.size for each in tokens])
        scripts = [Script(record) for record in records]
        tokens, vectors = self.encoder([script.text for script in scripts])
        sizes = map(Script.turn_sizes, scripts, tokens)
        return means(vectors, list(chain.from_iterable(sizes)))
