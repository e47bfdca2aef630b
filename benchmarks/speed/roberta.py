"""The peer: RoBERTa-base in int8 ONNX, which gives one label a turn.

It is timed as a whole process, so it imports only what it needs.
"""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tokenizers

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_PAD = 1


class Settings(NamedTuple):
    transformer_optimiser: bool = False
    skip_layer_norm_fusion: bool = False
    exact_length_batches: bool = True
    pass_per_core: bool = True  # or else the cores share each pass
    tokens_per_batch: int = 512

    @property
    def graph(self) -> str:
        """Without the optimiser, SkipLayerNorm is fused only when the graph is loaded."""
        if not self.transformer_optimiser:
            return "plain.onnx"
        return "optimised-fused.onnx" if self.skip_layer_norm_fusion else "optimised.onnx"


class Classifier:
    def __init__(self, folder: Path, settings: Settings) -> None:
        import onnxruntime

        cores = len(os.sched_getaffinity(0))
        self._settings, self._workers = settings, cores if settings.pass_per_core else 1
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cores // self._workers
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            folder / settings.graph,
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=[] if settings.skip_layer_norm_fusion else ["SkipLayerNormFusion"],
        )

    def __call__(self, texts: Sequence[tuple[int, ...]]) -> list[int]:
        """A label for each tokenised text. One that repeats is encoded once."""
        distinct = sorted(dict.fromkeys(texts), key=len, reverse=True)
        with ThreadPoolExecutor(self._workers) as pool:
            found = np.concatenate(list(pool.map(self._labels, self._batches(distinct))))
        labels = dict(zip(distinct, found.tolist(), strict=True))
        return [labels[text] for text in texts]

    def _batches(self, texts: list[tuple[int, ...]]) -> Iterator[list[tuple[int, ...]]]:
        for _, group in groupby(texts, len if self._settings.exact_length_batches else bool):
            rest = list(group)
            while rest:
                rows = max(1, self._settings.tokens_per_batch // len(rest[0]))
                yield rest[:rows]
                del rest[:rows]

    def _labels(self, batch: list[tuple[int, ...]]) -> np.ndarray:
        ids = np.array([text + (_PAD,) * (len(batch[0]) - len(text)) for text in batch])
        inputs = {"input_ids": ids, "attention_mask": (ids != _PAD).astype(np.int64)}
        return self._session.run(None, inputs)[0].argmax(-1)


def tokenised(folder: Path, chats: Path) -> list[tuple[int, ...]]:
    conversations = map(json.loads, chats.read_bytes().splitlines())
    texts = [turn["text"] for conversation in conversations for turn in conversation["turns"]]
    tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(512)
    return [tuple(each.ids) for each in tokenizer.encode_batch_fast(texts)]


if __name__ == "__main__":
    folder, chats = map(Path, sys.argv[1:3])
    classify = Classifier(folder, Settings(*json.loads(sys.argv[3])))
    print(*classify(tokenised(folder, chats)), sep="\n")
