"""A frozen encoder behind the embedding cache."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np
import torch
from torch import nn

from emotrace.errors import EmotraceError
from emotrace.runtime.tokens import Tokenizer
from emotrace.training.encoders.cache import EmbeddingCache
from emotrace.training.encoders.hinglish import Respelling, respelt
from emotrace.training.encoders.pretrained import Pretrained
from emotrace.training.hardware import has_bf16
from emotrace.training.paths import cache_folder

_TOKENS_PER_PASS = 2048


@dataclass
class EncoderSpec:
    """Where frozen embeddings come from.

    Args:
        name: A Hugging Face model's name or folder, or the model to ask `endpoint` for.
        revision: A branch, tag or commit on the hub.
        layers: The hidden layers to put side by side. 0 is the embedding layer and -1 the last.
        endpoint: The base URL of an embeddings service. The texts are sent to it.
        input_type: The `input_type` that the service is given, if it takes one.
        special_tokens: Count the tokens that frame a text, such as [CLS], in its mean.
        respelling: Put romanised Hindi words into Devanagari or English first.
    """

    name: str
    revision: str | None = None
    layers: tuple[int, ...] = (-1,)
    endpoint: str | None = None
    input_type: str | None = None
    special_tokens: bool = False
    respelling: Respelling | None = None


class FrozenEncoder(nn.Module):
    """Embeds texts as [tokens, size] arrays, or as their mean. It is no part of a checkpoint.

    The network is loaded only for a text that the cache lacks, and runs where this module is.
    """

    def __init__(self, spec: EncoderSpec, pooling: Literal["tokens", "mean"]) -> None:
        super().__init__()
        self.spec = spec
        self.pooling = pooling
        self._place = nn.Buffer(torch.empty(0), persistent=False)  # moves with the module
        self._caches: dict[torch.dtype, EmbeddingCache] = {}
        self._networks: dict[torch.dtype, Any] = {}
        if spec.endpoint is None:
            self._pretrained = Pretrained(spec.name, spec.revision)
        elif pooling != "mean":
            raise EmotraceError("a segmenter needs token vectors, which an endpoint does not give")
        if pooling != "mean" and (spec.special_tokens or spec.respelling):
            raise EmotraceError("a segmenter needs a vector for each token of the text as it is")

    @cached_property
    def size(self) -> int:
        if self.spec.endpoint is None:
            return self._pretrained.config.hidden_size * len(self.spec.layers)
        return self.embed(["emotion"])[0].shape[-1]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self._pretrained.tokenizer(), self._pretrained.longest_window)

    def forward(self, texts: Sequence[str]) -> torch.Tensor:
        """The texts' rows, end to end: one a token or one a text, according to the pooling."""
        return torch.from_numpy(np.vstack(self.embed(texts))).float()

    def embed(self, texts: Sequence[str]) -> list[np.ndarray]:
        dtype = torch.bfloat16 if has_bf16(self._place.device) else torch.float32
        if dtype not in self._caches:
            self._caches[dtype] = self._cache(dtype)
        return self._caches[dtype]([respelt(text, self.spec.respelling) for text in texts])

    def _cache(self, dtype: torch.dtype) -> EmbeddingCache:
        spec, path = self.spec, cache_folder() / "embeddings.sqlite"
        identity: list[object]
        if spec.endpoint is None:
            identity = [spec.name, self._pretrained.revision, spec.layers, str(dtype), self.pooling]
            identity += ["special tokens"] * spec.special_tokens
            return EmbeddingCache(path, identity, partial(self._encode, dtype))
        from emotrace.training.encoders import endpoint  # its client is slow to import

        service = endpoint.Endpoint(spec.endpoint, spec.name, input_type=spec.input_type)
        identity = [spec.name, spec.revision, spec.endpoint, spec.input_type, self.pooling]
        return EmbeddingCache(path, identity, service.embed, endpoint.batches)

    def _network(self, dtype: torch.dtype) -> Any:
        if dtype not in self._networks:
            with torch.random.fork_rng():  # a run is the same whether the cache is cold or warm
                self._networks[dtype] = self._pretrained.model(dtype).eval()
        return self._networks[dtype].to(self._place.device)

    @torch.no_grad()
    def _encode(self, dtype: torch.dtype, texts: list[str]) -> list[np.ndarray]:
        network, device = self._network(dtype), self._place.device
        tokens = self.tokenizer(texts)
        by_length = defaultdict(set)  # windows of one length need no padding
        for window in (window for each in tokens for window in each.windows):
            by_length[len(window)].add(tuple(window))
        kept = slice(None) if self.spec.special_tokens else self.tokenizer.content
        vectors: dict[tuple[int, ...], np.ndarray] = {}
        for length, group in by_length.items():
            for ids in torch.tensor(sorted(group)).split(max(1, _TOKENS_PER_PASS // length)):
                with torch.autocast("cuda" if device.type == "cuda" else "cpu", enabled=False):
                    states = network(ids.to(device), output_hidden_states=True)
                mixed = torch.cat([states.hidden_states[i] for i in self.spec.layers], -1).float()
                content = mixed[:, kept].cpu().numpy()
                vectors.update(zip(map(tuple, ids.tolist()), content, strict=True))
        nothing = np.zeros((0, self.size), dtype=np.float32)
        rows = [np.vstack([nothing, *(vectors[tuple(w)] for w in each.windows)]) for each in tokens]
        if self.pooling == "mean":
            return [row.sum(0) / max(1, len(row)) for row in rows]
        return rows
