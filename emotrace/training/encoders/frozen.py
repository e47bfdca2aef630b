"""A frozen encoder behind the embedding cache."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import torch

from emotrace.errors import EmotraceError
from emotrace.runtime.tokens import Tokenizer
from emotrace.training.encoders.cache import EmbeddingCache
from emotrace.training.encoders.pretrained import Pretrained
from emotrace.training.hardware import device_for, has_bf16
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
    """

    name: str
    revision: str | None = None
    layers: tuple[int, ...] = (-1,)
    endpoint: str | None = None
    input_type: str | None = None


class FrozenEncoder:
    """Embeds texts as [tokens, size] arrays, or as their mean. It is no part of a checkpoint."""

    def __init__(self, spec: EncoderSpec, pooling: Literal["tokens", "mean"]) -> None:
        self.spec = spec
        self.pooling = pooling
        self.device = device_for()
        self._dtype = torch.bfloat16 if has_bf16(self.device) else torch.float32
        path = cache_folder() / "embeddings.sqlite"
        identity: list[object]
        if spec.endpoint is None:
            self._pretrained = Pretrained(spec.name, spec.revision)
            identity = [
                spec.name,
                self._pretrained.revision,
                spec.layers,
                str(self._dtype),
                pooling,
            ]
            self.embed = EmbeddingCache(path, identity, self._encode)
        elif pooling == "mean":
            from emotrace.training.encoders.endpoint import Endpoint  # its client is slow to import

            service = Endpoint(spec.endpoint, spec.name, input_type=spec.input_type)
            identity = [spec.name, spec.revision, spec.endpoint, spec.input_type, pooling]
            self.embed = EmbeddingCache(path, identity, service.embed)
        else:
            raise EmotraceError("a segmenter needs token vectors, which an endpoint does not give")

    @cached_property
    def size(self) -> int:
        return self.embed(["emotion"])[0].shape[-1]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self._pretrained.tokenizer(), self._pretrained.longest_window)

    def __call__(self, texts: Sequence[str]) -> torch.Tensor:
        """The texts' rows, end to end: one a token or one a text, according to the pooling."""
        return torch.from_numpy(np.vstack(self.embed(texts))).float()

    @cached_property
    def _model(self) -> Any:
        with torch.random.fork_rng():  # a run is the same whether the cache is cold or warm
            return self._pretrained.model(self._dtype).to(self.device).eval()

    @torch.no_grad()
    def _encode(self, texts: list[str]) -> list[np.ndarray]:
        tokens = self.tokenizer(texts)
        by_length = defaultdict(set)  # windows of one length need no padding
        for window in (window for each in tokens for window in each.windows):
            by_length[len(window)].add(tuple(window))
        vectors: dict[tuple[int, ...], np.ndarray] = {}
        for length, group in by_length.items():
            for ids in torch.tensor(sorted(group)).split(max(1, _TOKENS_PER_PASS // length)):
                with torch.autocast(self.device.type, enabled=False):
                    states = self._model(ids.to(self.device), output_hidden_states=True)
                mixed = torch.cat([states.hidden_states[i] for i in self.spec.layers], -1).float()
                content = mixed[:, self.tokenizer.content].cpu().numpy()
                vectors.update(zip(map(tuple, ids.tolist()), content, strict=True))
        size = self._model.config.hidden_size * len(self.spec.layers)
        nothing = np.zeros((0, size), dtype=np.float32)
        rows = [np.vstack([nothing, *(vectors[tuple(w)] for w in each.windows)]) for each in tokens]
        if self.pooling == "mean":
            return [row.sum(0) / max(1, len(row)) for row in rows]
        return rows
