"""A BERT encoder's pass over padded windows, arranged for export.

The tokens are laid end to end, so the linear layers do no work on padding. Only attention sees the
windows as rows. Each row starts at its first token, which keeps the order of every sum whatever
else is in the pass. That matters in int8, where a difference in the last bit can grow to 0.002 in a
score, as it does when windows share a row under a block mask.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding  # exports as Gather, which is faster than indexing

# Padding repeats its window's last token, so this is enough to lose its weight in rounding. A lower
# score would give denormal weights, which are slow on some processors.
_MASKED = -40.0


def hidden_states(model: Any, ids: Tensor, real: Tensor) -> Tensor:
    """The last layer's states [windows, tokens, size]. They mean nothing where `real` is false."""
    heads, width = model.config.num_attention_heads, ids.shape[1]
    slots = (real.flatten().long().cumsum(0) - 1).view_as(ids)  # the token at each place
    places = real.flatten().nonzero()[:, 0]  # the place of each token
    spread = slots[:, None] * heads + torch.arange(heads)[:, None]  # [windows, heads, tokens]
    collect = torch.arange(spread.numel()).view_as(spread).mT.flatten(0, 1)[places]
    mask = torch.where(real, 0.0, _MASKED)[:, None, None].expand(-1, 1, width, -1)

    states = embedding(places, model.embeddings(ids).flatten(0, 1))
    for layer in model.encoder.layer:
        own = layer.attention.self
        size = own.attention_head_size
        queries, keys, values = (
            embedding(spread, linear(states).view(-1, size))
            for linear in (own.query, own.key, own.value)
        )
        weights = (queries @ keys.mT * size**-0.5 + mask).softmax(-1)
        attended = embedding(collect, (weights @ values).view(-1, size)).view(-1, heads * size)
        states = layer.attention.output(attended, states)
        states = layer.output(layer.intermediate(states), states)
    return embedding(slots, states)
