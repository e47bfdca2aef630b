"""The recommended segmenter: a fine-tuned encoder that also says where spans open."""

from typing import Any

from torch import Tensor, nn

from emoseg.objective import Spans
from emotrace.corpora.records import Batch, texts_of
from emotrace.training.finetuned import FineTuned
from emotrace.training.objective import Logits


class SpanHead(nn.Module):
    """Token vectors [..., size] to emotion logits [..., labels] and boundary logits [...]."""

    def __init__(self, size: int, labels: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.output = nn.Linear(size, labels + 1)

    def forward(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        logits = self.output(self.dropout(vectors))
        return logits[..., :-1], logits[..., -1]


class BoundarySegmenter(FineTuned):
    """Viterbi joins the two heads, so that each span has one emotion, from all of its tokens."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.head = SpanHead(self.encoder.size, len(self.labels))
        self.objectives = [Spans(self.summary, pooled=True)]

    def forward(self, records: Batch) -> Logits:
        tokens, vectors = self.encoder(texts_of(records))
        return Logits(tokens, *self.head(vectors))
