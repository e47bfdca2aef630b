"""Segmenters that learn nothing: a rule cuts the text, and each piece takes the nearest label."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from emoseg.objective import Spans
from emotrace.corpora.records import Batch, Pair, Prediction, texts_of
from emotrace.corpora.replies import TAG_NAMES
from emotrace.results import Span
from emotrace.runtime.tokens import Tokens
from emotrace.training.encoders.frozen import EncoderSpec, FrozenEncoder
from emotrace.training.objective import Logits
from emotrace.training.ragged import means
from emotrace.training.task import Task


class CosineBaseline(Task):
    """Labels each piece with the emotion whose name is closest to it in cosine (section 6.1).

    Args:
        encoder: The frozen encoder.
        pieces: Cut into this many equal pieces, which the paper calls an n-gram model.
        split_at: Or cut before each of these words.
    """

    def __init__(
        self,
        encoder: EncoderSpec,
        pieces: int = 1,
        split_at: list[str] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.frozen = FrozenEncoder(encoder, "tokens")
        self.pieces = pieces
        self.split_at = split_at
        self.objectives = [Spans(self.summary)]

    def forward(self, records: Batch) -> Logits:
        """Dot products with unit label vectors: a piece's mean ranks labels as its cosines do."""
        # The paper compares pieces with the corpus's own names for the emotions.
        names = [self.frozen([TAG_NAMES.get(each, each).lower()]).mean(0) for each in self.labels]
        texts = texts_of(records)
        directions = functional.normalize(torch.stack(names))
        products = (self.frozen(texts)[:, None] * directions).sum(-1)
        return Logits(self.frozen.tokenizer(texts), products)

    def decode(self, records: Batch, logits: Logits) -> list[Pair]:
        """Neighbouring pieces stay apart even when their emotions agree, as in the paper."""
        products = logits.token_emotions.split([each.size for each in logits.tokens])
        spans = map(self._spans, texts_of(records), logits.tokens, products)
        return [(r, Prediction(spans=[next(spans) for _ in r.texts])) for r in records]

    def _first_words(self, text: str, tokens: Tokens) -> list[int]:
        count = len(tokens.words)
        if self.split_at is None:
            return sorted({count * piece // self.pieces for piece in range(self.pieces)})
        words = [text[offset:].split(maxsplit=1)[0].lower() for offset in tokens.offsets]
        return [i for i, word in enumerate(words) if i == 0 or word in self.split_at]

    def _spans(self, text: str, tokens: Tokens, products: Tensor) -> list[Span]:
        if not tokens.size:
            return []
        firsts = self._first_words(text, tokens)
        lengths = torch.tensor([tokens.words[word] for word in firsts] + [tokens.size]).diff()
        scores, best = means(products, lengths.tolist()).softmax(-1).max(-1)
        starts = [tokens.offsets[word] for word in firsts]
        pieces = [text[a:b].rstrip() for a, b in zip(starts, [*starts[1:], None], strict=True)]
        return [
            Span(start, start + len(piece), piece, self.labels[label], score)
            for start, piece, label, score in zip(
                starts, pieces, best.tolist(), scores.tolist(), strict=True
            )
        ]
