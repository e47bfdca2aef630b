"""Moving between sequences laid end to end and a padded batch."""

from collections.abc import Sequence

import torch
from torch import Tensor


def pad(rows: Tensor, lengths: Sequence[int]) -> tuple[Tensor, Tensor]:
    """[total, ...] to [batch, longest, ...], with the mask that undoes it: `padded[mask]`."""
    counts = torch.tensor(lengths, device=rows.device)
    mask = torch.arange(max(1, *lengths), device=rows.device) < counts[:, None]
    padded = rows.new_zeros(*mask.shape, *rows.shape[1:])
    padded[mask] = rows
    return padded, mask


def means(rows: Tensor, lengths: Sequence[int]) -> Tensor:
    """The mean of each sequence in [total, size]. An empty one gives zeros."""
    counts = torch.tensor(lengths, device=rows.device, dtype=torch.long)
    owners = torch.repeat_interleave(counts)
    sums = torch.zeros(len(lengths), rows.shape[1], device=rows.device)
    return sums.index_add(0, owners, rows.float()) / counts.clamp(min=1)[:, None]


def indices(values: Sequence[str | None], known: Sequence[str], device: torch.device) -> Tensor:
    """Each value's place in `known`, or `len(known)` if it has none."""
    places: dict[str | None, int] = {value: place for place, value in enumerate(known)}
    found = [places.get(value, len(known)) for value in values]
    return torch.tensor(found, dtype=torch.long, device=device)


def one_hot(values: Sequence[str | None], known: Sequence[str], device: torch.device) -> Tensor:
    """[values, known], with a row of zeros for a value that is not known."""
    return torch.eye(len(known) + 1, len(known), device=device)[indices(values, known, device)]
