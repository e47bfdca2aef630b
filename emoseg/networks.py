"""The networks of the segmentation paper. Each maps token vectors to emotion logits."""

from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from emotrace.training.ragged import pad
from emotrace.training.recurrent import recur


class RecurrentTagger(nn.Module):
    """Stacked LSTMs and a linear layer (section 5.2): [tokens, size] to [tokens, labels]."""

    def __init__(
        self, size: int, labels: int, hidden: int, layers: int, bidirectional: bool, dropout: float
    ) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.lstm = nn.LSTM(size, hidden, layers, batch_first=True, bidirectional=bidirectional)
        self.output = nn.Linear(hidden * (1 + bidirectional), labels)

    def forward(self, vectors: Tensor, lengths: list[int]) -> Tensor:
        padded, mask = pad(self.dropout(vectors), lengths)
        steps = [max(1, length) for length in lengths]
        packed = pack_padded_sequence(padded, steps, batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(recur(self.lstm, packed), batch_first=True)
        return self.output(states[mask])


class TokenTagger(nn.Module):
    """Softmax regression (section 6.1) or, if `deep`, the MLP of Appendix A."""

    def __init__(self, size: int, labels: int, deep: bool) -> None:
        super().__init__()
        self.layers = nn.Sequential()
        for width in (size // 2, size // 4, size // 4) if deep else ():
            self.layers.extend([nn.Linear(size, width), nn.ReLU()])
            size = width
        self.layers.append(nn.Linear(size, labels))

    def forward(self, vectors: Tensor, lengths: list[int]) -> Tensor:
        return self.layers(vectors)
