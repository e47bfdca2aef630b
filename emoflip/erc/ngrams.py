"""Character n-grams, which bear with the free spelling of romanised Hindi."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

import torch
from torch import Tensor, nn

_BUCKETS = 2**16


@lru_cache(maxsize=2**16)
def _buckets(text: str) -> list[int]:
    words = [f"<{word}>" for word in re.findall(r"\w+|\S", text.lower())]
    grams = {word[i : i + n] for word in words for n in (3, 4, 5) for i in range(len(word) - n + 1)}
    return sorted(zlib.crc32(gram.encode()) % _BUCKETS for gram in grams.union(words))


class CharacterNgrams(nn.Module):
    """Texts to [texts, size]: the scaled sum of their hashed words' and n-grams' embeddings."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.bag = nn.EmbeddingBag(_BUCKETS, size, mode="sum")
        nn.init.zeros_(self.bag.weight)
        self.dropout = nn.Dropout(dropout)

    def forward(self, texts: Sequence[str]) -> Tensor:
        device = self.bag.weight.device
        bags = [_buckets(text) for text in texts]
        counts = torch.tensor([len(bag) for bag in bags], device=device)
        ids = torch.tensor([bucket for bag in bags for bucket in bag], device=device).long()
        weights = self.dropout(counts.float().rsqrt().repeat_interleave(counts))
        return self.bag(ids, counts.cumsum(0) - counts, weights)
