"""The LightningModule that models with a trained encoder extend."""

from collections.abc import Iterator
from typing import Any

from emotrace.training.encoders.trainable import TextEncoder
from emotrace.training.task import Task


class FineTuned(Task):
    """Trains the encoder gently, at `encoder_lr`, and the heads at `lr`.

    Args:
        encoder: A Hugging Face model's name or folder.
        encoder_lr: The peak learning rate of the encoder's layers.
        embedding_lr: That of its word embeddings. 0 freezes them.
        top_layers: Train no more than this many of its layers, the highest, which saves time.
        window: The most tokens that the encoder reads at once. Longer texts get several windows.
        emphasis: Add emoji, and a mark for capitals, to a tokenizer that lacks them.
        encoder_dropout: Keep the encoder's own dropout. A few passes over much data need none.
        warm_start: A checkpoint whose encoder to start from.
    """

    warm_heads = False

    def __init__(
        self,
        encoder: str,
        encoder_lr: float = 3e-5,
        embedding_lr: float = 0.0,
        top_layers: int | None = None,
        window: int = 128,
        emphasis: bool = False,
        encoder_dropout: bool = True,
        warm_start: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.encoder = TextEncoder(encoder, window, emphasis, encoder_dropout)
        self.encoder_lr, self.embedding_lr, self.warm_start = encoder_lr, embedding_lr, warm_start
        if top_layers is not None:
            self.encoder.train_only_top(top_layers)
        self.encoder.model.get_input_embeddings().requires_grad_(embedding_lr > 0)

    @property
    def warm_prefix(self) -> str:
        return "" if self.warm_heads else "encoder."

    def parameter_groups(self) -> Iterator[dict[str, Any]]:
        words = self.encoder.model.get_input_embeddings().weight
        layers = [weight for weight in self.encoder.parameters() if weight is not words]
        heads = [w for name, w in self.named_parameters() if not name.startswith("encoder.")]
        yield {"params": heads}
        yield {"params": layers, "lr": self.encoder_lr}
        yield {"params": [words], "lr": self.embedding_lr}
