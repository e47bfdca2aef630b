"""A Hugging Face encoder that is trained with the model."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from emotrace.runtime.tokens import Tokenizer, Tokens
from emotrace.training.encoders.pretrained import Pretrained
from emotrace.training.encoders.vocabulary import keep_emphasis

_ROW = 32
# These take a full attention mask and explicit positions, so several texts can share a row.
_PACKABLE = ("bert", "roberta", "xlm-roberta")


class TextEncoder(nn.Module):
    """Texts to token vectors [tokens, size], with the texts laid end to end.

    Turns are short and uneven, so padding would be most of a batch. Windows are packed into rows
    instead, and a block-diagonal mask keeps each from seeing the others.
    """

    def __init__(self, name: str, window: int, emphasis: bool, dropout: bool = True) -> None:
        super().__init__()
        pretrained = Pretrained(name)
        if hasattr(pretrained.config, "attention_probs_dropout_prob"):
            pretrained.config.attention_probs_dropout_prob = 0.0  # random numbers are slow on a CPU
        if not dropout:
            pretrained.config.hidden_dropout_prob = 0.0
        self.model = pretrained.model().train()
        self.model.set_attn_implementation("eager")  # faster than fused on short rows, on a CPU
        if getattr(self.model, "pooler", None) is not None:
            self.model.pooler = None
        backend = pretrained.tokenizer()
        if emphasis:
            keep_emphasis(backend, self.model)
        self.tokenizer = Tokenizer(backend, min(window, pretrained.longest_window))
        self.size: int = self.model.config.hidden_size
        self.is_packable = self.model.config.model_type in _PACKABLE

    def train_only_top(self, count: int) -> None:
        """Freeze all that lies under the highest `count` layers, if there are more than that."""
        stack = next(each for each in self.model.modules() if isinstance(each, nn.ModuleList))
        if len(stack) > count:
            for part in (self.model.embeddings, *stack[: len(stack) - count]):
                part.requires_grad_(False)

    def forward(self, texts: Sequence[str]) -> tuple[list[Tokens], Tensor]:
        tokens = self.tokenizer(texts)
        windows = [window for each in tokens for window in each.windows]
        device, config = self.model.device, self.model.config
        if not windows:
            return tokens, torch.zeros(0, self.size, device=device)
        packable = self.is_packable
        lengths = [len(window) for window in windows]
        width = max(*lengths, _ROW if packable else 0)
        starts, rows = _pack(lengths if packable else [width] * len(windows), width)

        places = [range(start, start + n) for start, n in zip(starts, lengths, strict=True)]
        where = torch.tensor([place for each in places for place in each])
        owner = torch.repeat_interleave(torch.tensor(lengths))
        grid = torch.zeros(3, rows * width, dtype=torch.long)
        grid[0] = config.pad_token_id or 0
        grid[0, where] = torch.tensor([token for window in windows for token in window])
        grid[1, where] = owner + 1
        grid[2, where] = where - torch.tensor(starts)[owner]
        ids, owners, positions = grid.view(3, rows, width).to(device)
        if packable:
            first = config.pad_token_id + 1 if "roberta" in config.model_type else 0
            mask = (owners[:, None, :, None] != owners[:, None, None, :]) * -1e4
            states = self.model(ids, attention_mask=mask, position_ids=positions + first)
        else:
            states = self.model(ids, attention_mask=owners > 0)
        content = [place for each in places for place in each[self.tokenizer.content]]
        return tokens, states.last_hidden_state.flatten(0, 1)[content]


def _pack(lengths: Sequence[int], width: int) -> tuple[list[int], int]:
    """First-fit decreasing: each item's start among rows laid end to end, and the row count."""
    starts = [0] * len(lengths)
    filled: list[int] = []
    for item in sorted(range(len(lengths)), key=lambda item: -lengths[item]):
        fits = (row for row, used in enumerate(filled) if used + lengths[item] <= width)
        if (row := next(fits, len(filled))) == len(filled):
            filled.append(0)
        starts[item] = row * width + filled[row]
        filled[row] += lengths[item]
    return starts, len(filled)
