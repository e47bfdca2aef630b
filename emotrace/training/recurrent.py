"""Running LSTMs and GRUs safely under mixed precision."""

from typing import Any

import torch
from torch import nn


def recur(network: nn.RNNBase, inputs: Any) -> Any:
    """The network's output at each step of a tensor or a packed sequence.

    CUDA's autocast runs cuDNN's recurrent networks in float16 even when asked for bfloat16
    (AutocastRNN.cpp), where gradients would underflow, since bf16 training scales no loss.
    """
    with torch.autocast("cuda", enabled=False):
        return network(inputs.to(next(network.parameters()).dtype))[0]
