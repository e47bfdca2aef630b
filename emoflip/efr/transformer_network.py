"""The trigger transformer of section 4.3.5."""

import torch
from torch import Tensor, nn

from emotrace.training.recurrent import recur


def sinusoids(positions: Tensor, size: int) -> Tensor:
    """The position encoding of Vaswani et al. (2017): [...] to [..., size]."""
    rates = 10_000 ** (-torch.arange(0, size, 2, device=positions.device) / size)
    angles = positions[..., None] * rates
    return torch.cat([angles.sin(), angles.cos()], dim=-1)[..., :size]


class TriggerTransformer(nn.Module):
    """Turn vectors [batch, turns, size] and one-hot emotions to trigger logits [batch, turns].

    The target is each sequence's last real turn, and positions count back from it. A linear layer
    reads each turn's contextual vector, the target's, and the emotion history up to that turn.
    """

    def __init__(
        self,
        size: int,
        labels: int,
        width: int,
        layers: int,
        heads: int,
        feed_forward: int,
        dropout: float,
        history: int = 100,
    ) -> None:
        super().__init__()
        self.input = nn.Linear(size, width)
        layer = nn.TransformerEncoderLayer(width, heads, feed_forward, dropout, batch_first=True)
        self.transformer = nn.TransformerEncoder(layer, layers, enable_nested_tensor=False)
        self.emotion_gru = nn.GRU(labels, history, batch_first=True)
        self.output = nn.Linear(2 * width + history, 1)

    def forward(self, turns: Tensor, emotions: Tensor, mask: Tensor) -> Tensor:
        last = mask.sum(dim=1) - 1
        distances = last[:, None] - torch.arange(mask.shape[1], device=mask.device)
        projected = self.input(turns)
        placed = projected + sinusoids(distances, projected.shape[-1])
        contextual = self.transformer(placed, src_key_padding_mask=~mask)
        target = contextual[distances == 0][:, None].expand_as(contextual)
        history = recur(self.emotion_gru, emotions)
        return self.output(torch.cat([contextual, target, history], dim=-1))[..., 0]
