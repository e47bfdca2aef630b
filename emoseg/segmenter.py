"""The paper's segmenter: a frozen encoder, a label per token, and runs of one label as segments."""

from typing import Any, Literal

from torch import Tensor, nn

from emoseg.networks import RecurrentTagger, TokenTagger
from emoseg.objective import Spans
from emotrace.corpora.records import Batch, texts_of
from emotrace.errors import EmotraceError
from emotrace.training.encoders.frozen import EncoderSpec, FrozenEncoder
from emotrace.training.objective import Logits
from emotrace.training.task import Task


class Segmenter(Task):
    """Levin, Agarwala and Triana (2024), with the encoder reading whole sentences.

    Args:
        encoder: The frozen encoder.
        network: The paper's LSTM, or one of its two trained baselines.
        hidden: The size of the LSTM's state in each direction.
        layers: How many LSTMs are stacked.
        bidirectional: Whether they also read backwards.
        dropout: On the LSTM's input.
    """

    def __init__(
        self,
        encoder: EncoderSpec,
        network: Literal["lstm", "mlp", "softmax"] = "lstm",
        hidden: int = 256,
        layers: int = 4,
        bidirectional: bool = True,
        dropout: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.frozen = FrozenEncoder(encoder, "tokens")
        sizes = self.frozen.size, len(self.labels)
        self.network: nn.Module = (
            RecurrentTagger(*sizes, hidden, layers, bidirectional, dropout)
            if network == "lstm"
            else TokenTagger(*sizes, deep=network == "mlp")
        )
        self.objectives = [Spans(self.summary)]

    def token_vectors(self, records: Batch) -> Tensor:
        return self.frozen(texts_of(records))

    def forward(self, records: Batch) -> Logits:
        tokens = self.frozen.tokenizer(texts_of(records))
        vectors = self.token_vectors(records).to(self.device)
        return Logits(tokens, self.network(vectors, [each.size for each in tokens]))


class OracleSegmenter(Segmenter):
    """Encodes each gold segment alone, as the paper's code does, which gives the boundaries away.

    It measures that leak. It cannot segment new text.
    """

    def _pieces(self, records: Batch) -> list[str]:
        return [r.texts[0][each.start : each.end] for r in records for each in r.segments[0]]

    def setup(self, stage: str) -> None:
        if stage == "predict":
            raise EmotraceError("the oracle reads the gold segments, so it cannot predict")
        self.frozen.to(self.device).embed(self._pieces(self.corpus.records_for(stage)))

    def infer(self, records: Batch) -> Logits:
        return self(records)

    def token_vectors(self, records: Batch) -> Tensor:
        vectors = self.frozen(self._pieces(records))
        if len(vectors) != sum(each.size for each in self.frozen.tokenizer(texts_of(records))):
            raise EmotraceError(
                "the oracle needs a tokenizer that treats each word alone, as BERT's"
            )
        return vectors
