"""The masked memory network of section 4.2."""

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention as attend

from emotrace.training.recurrent import recur


class MemoryNetwork(nn.Module):
    """Turn vectors [batch, turns, size] and speaker numbers [batch, turns] to emotion logits.

    Every part reads only the present and the past, so padding at the end changes nothing.
    """

    def __init__(self, size: int, labels: int, hidden: int, hops: int, dropout: float) -> None:
        super().__init__()
        self.hops = hops
        self.dialogue_gru = nn.GRU(size, hidden, batch_first=True)
        self.global_gru = nn.GRUCell(2 * hidden, hidden)
        self.speaker_gru = nn.GRUCell(hidden, hidden)
        self.memory_gru = nn.GRU(hidden, hidden, batch_first=True) if hops else None
        self.conversation_gru = nn.GRU(2 * hidden, hidden, batch_first=True)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(hidden, labels)

    def forward(self, turns: Tensor, speakers: Tensor) -> Tensor:
        dialogue = self.dropout(recur(self.dialogue_gru, turns).float())
        memory, spoken = self._follow_speakers(dialogue, speakers)
        if self.memory_gru:
            for _ in range(self.hops):
                written = recur(self.memory_gru, memory)
                memory = attend(spoken, written, written, is_causal=True)
        conversation = recur(self.conversation_gru, torch.cat([memory, spoken], dim=-1))
        return self.output(self.dropout(conversation))

    def _follow_speakers(self, dialogue: Tensor, speakers: Tensor) -> tuple[Tensor, Tensor]:
        """The global outputs o and the speaker outputs so, each [batch, turns, hidden]."""
        batch, turns, hidden = dialogue.shape
        rows = torch.arange(batch, device=dialogue.device)
        states = dialogue.new_zeros(batch, int(speakers.max()) + 1, hidden)
        overall = spoken = dialogue.new_zeros(batch, hidden)
        history: list[Tensor] = []
        outputs: list[Tensor] = []
        for t in range(turns):
            present = context = dialogue[:, t]
            if history:
                past = torch.stack(history, dim=1)
                context = present + attend(present[:, None], past, past)[:, 0]
            overall = self.global_gru(torch.cat([present, spoken], dim=-1), overall).float()
            spoken = self.speaker_gru(context, states[rows, speakers[:, t]]).float()
            states = states.index_put((rows, speakers[:, t]), spoken)
            history.append(overall)
            outputs.append(spoken)
        return torch.stack(history, dim=1), torch.stack(outputs, dim=1)
