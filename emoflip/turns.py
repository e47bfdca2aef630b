"""The frozen turn vectors that the paper's ERC and EFR models start from."""

from typing import Any

import torch
from torch import Tensor

from emotrace.corpora.records import Batch, texts_of
from emotrace.training.encoders.frozen import EncoderSpec, FrozenEncoder
from emotrace.training.ragged import one_hot
from emotrace.training.task import Task


class FrozenTurns(Task):
    """Embeds a turn as the mean of its tokens (section 4.1), beside its speaker's one-hot.

    Args:
        encoder: The frozen encoder.
        top_speakers: How many of the training split's commonest speakers get a one-hot place.
            Any other speaker is all zeros.
        standardise: Scale each dimension by the training split's mean and deviation. Mean-pooled
            vectors share one large component, which otherwise slows training greatly.
        input_dropout: On the embedding.
    """

    centre: Tensor
    scale: Tensor

    def __init__(
        self,
        encoder: EncoderSpec,
        top_speakers: int = 6,
        standardise: bool = True,
        input_dropout: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.frozen = FrozenEncoder(encoder, "mean")
        self.speakers = self.summary["speakers"][:top_speakers]
        self.size = self.frozen.size + len(self.speakers)
        self.standardise = standardise
        self.input_dropout = torch.nn.Dropout(input_dropout)
        self.register_buffer("centre", torch.zeros(self.frozen.size))
        self.register_buffer("scale", torch.ones(self.frozen.size))

    def on_fit_start(self) -> None:
        if self.standardise:
            texts = texts_of(self.corpus.records("train"))
            deviation, mean = torch.std_mean(self.frozen(sorted(set(texts))), dim=0, correction=0)
            self.centre.copy_(mean)
            self.scale.copy_(deviation + 1e-6)

    def turn_vectors(self, records: Batch) -> Tensor:
        """[turns, size], for the turns of all records end to end."""
        vectors = (self.frozen(texts_of(records)).to(self.device) - self.centre) / self.scale
        speakers = [speaker for record in records for speaker in record.speakers]
        who = one_hot(speakers, self.speakers, self.device)
        return torch.cat([self.input_dropout(vectors), who], dim=-1)
