"""Two peers that give one label a turn. Their heads are untrained, which costs no less time.

Each runs in a process of its own and imports only what it needs, since start-up is timed.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from emotrace import read

_BATCH = 32


def _texts(path: str) -> list[str]:
    return [turn.text for conversation in read(path) for turn in conversation.turns]


def pipeline(path: str) -> None:
    """What most users run."""
    import transformers

    classify = transformers.pipeline("text-classification", "distilbert/distilroberta-base")
    print(*(each["label"] for each in classify(_texts(path), batch_size=_BATCH)), sep="\n")


def export(folder: str) -> None:
    import torch
    import transformers
    from onnxruntime.quantization import quantize_dynamic

    name = "FacebookAI/roberta-base"
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
    tokenizer.backend_tokenizer.save(f"{folder}/tokenizer.json")
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        name, num_labels=7, attn_implementation="eager"
    )
    example = dict(tokenizer(["One text", "And a longer one"], padding=True, return_tensors="pt"))
    shapes = {key: dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC) for key in example}
    program: Any = torch.onnx.export(
        model.eval(), kwargs=example, dynamic_shapes=shapes, opset_version=20
    )
    proto = program.model_proto
    del proto.graph.value_info[:]  # the quantiser transposes weights, and then rejects these
    quantize_dynamic(proto, Path(folder, "int8.onnx"))


def onnx(path: str, folder: str) -> None:
    """RoBERTa-base in dynamic int8, with batches sorted by token count."""
    import onnxruntime
    import tokenizers

    session = onnxruntime.InferenceSession(f"{folder}/int8.onnx")
    encodings = tokenizers.Tokenizer.from_file(f"{folder}/tokenizer.json").encode_batch(
        _texts(path)
    )
    order = np.argsort([len(each) for each in encodings])
    labels = np.empty(len(order), dtype=int)
    for rows in np.split(order, range(_BATCH, len(order), _BATCH)):
        width = len(encodings[rows[-1]])
        ids = np.array([encodings[row].ids + [1] * (width - len(encodings[row])) for row in rows])
        inputs = {"input_ids": ids, "attention_mask": (ids != 1).astype(np.int64)}
        labels[rows] = session.run(None, inputs)[0].argmax(-1)
    print(*labels, sep="\n")


if __name__ == "__main__":
    jobs: dict[str, Any] = {"pipeline": pipeline, "export": export, "onnx": onnx}
    jobs[sys.argv[1]](*sys.argv[2:])
