"""The masked memory network of section 4.2."""

from collections.abc import Collection
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention as attend

from emotrace.training.recurrent import recur

Extra = Literal["projections", "wide_speaker", "running_mean", "residual_gru", "deep_head"]
"""The layers that the authors' code has, and their paper does not describe."""


class MemoryNetwork(nn.Module):
    """Turn vectors [batch, turns, size] and speaker numbers [batch, turns] to emotion logits.

    Every part reads only the present and the past, so padding at the end changes nothing.
    """

    def __init__(
        self,
        size: int,
        labels: int,
        hidden: int,
        hops: int,
        dropout: float,
        extras: Collection[Extra] = (),
    ) -> None:
        super().__init__()
        self.hops, self.extras = hops, extras
        wide = hidden * (2 if "wide_speaker" in extras else 1)
        self.dialogue_gru = nn.GRU(size, hidden, batch_first=True)
        self.global_gru = nn.GRUCell(hidden + wide, hidden)
        self.speaker_gru = nn.GRUCell(wide, wide)
        self.memory_gru = nn.GRU(hidden, hidden, batch_first=True) if hops else None
        self.conversation_gru = nn.GRU(hidden + wide, hidden, batch_first=True)
        self.residual_gru = (
            nn.GRU(hidden, hidden, batch_first=True) if "residual_gru" in extras else None
        )
        self.query, self.key, self.value = (
            nn.Linear(hidden, hidden) if "projections" in extras else nn.Identity()
            for _ in range(3)
        )
        self.dropout = nn.Dropout(dropout)
        depth = 2 if "deep_head" in extras else 0
        self.head = nn.Sequential(
            *(nn.Sequential(nn.Linear(hidden, hidden), nn.ReLU()) for _ in range(depth))
        )
        self.output = nn.Linear(hidden, labels)

    def forward(self, turns: Tensor, speakers: Tensor) -> Tensor:
        dialogue = self.dropout(recur(self.dialogue_gru, turns).float())
        memory, spoken = self._follow_speakers(dialogue, speakers)
        if self.memory_gru:
            query = self.query(spoken[..., : memory.shape[-1]])
            for _ in range(self.hops):
                written = recur(self.memory_gru, memory)
                memory = attend(query, self.key(written), self.value(written), is_causal=True)
        if "running_mean" in self.extras:
            memory = memory.cumsum(1) / torch.ones_like(memory).cumsum(1)
        if self.residual_gru:
            memory = memory + recur(self.residual_gru, memory)
        conversation = recur(self.conversation_gru, torch.cat([memory, spoken], dim=-1))
        return self.output(self.head(self.dropout(conversation)))

    def _follow_speakers(self, dialogue: Tensor, speakers: Tensor) -> tuple[Tensor, Tensor]:
        """The global outputs o and the speaker outputs so, each [batch, turns, size]."""
        batch, turns, hidden = dialogue.shape
        is_wide, width = "wide_speaker" in self.extras, self.speaker_gru.hidden_size
        rows = torch.arange(batch, device=dialogue.device)
        states = dialogue.new_zeros(batch, int(speakers.max()) + 1, width)
        overall, spoken = dialogue.new_zeros(batch, hidden), dialogue.new_zeros(batch, width)
        history: list[Tensor] = []
        outputs: list[Tensor] = []
        for t in range(turns):
            present, recalled = dialogue[:, t], torch.zeros_like(overall)
            if history:
                past = torch.stack(history, dim=1)
                recalled = attend(present[:, None], past, past)[:, 0]
            context = torch.cat([present, recalled], dim=-1) if is_wide else present + recalled
            overall = self.global_gru(torch.cat([present, spoken], dim=-1), overall).float()
            state = self.speaker_gru(context, states[rows, speakers[:, t]]).float()
            states = states.index_put((rows, speakers[:, t]), state)
            spoken = state + context if is_wide else state
            history.append(overall)
            outputs.append(spoken)
        return torch.stack(history, dim=1), torch.stack(outputs, dim=1)
