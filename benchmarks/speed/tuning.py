"""Exports the peer once, and finds its fastest settings for this machine and an input."""

import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.speed.roberta import Classifier, Settings, tokenised
from emotrace.files import replacing
from emotrace.training.paths import cache_folder

_MODEL = "FacebookAI/roberta-base"
_ALTERNATIVES: list[dict[str, Any]] = [
    {"transformer_optimiser": True},
    {"skip_layer_norm_fusion": True},
    {"exact_length_batches": False},
    {"pass_per_core": False},
    {"tokens_per_batch": 256},
    {"tokens_per_batch": 1024},
]
_LENGTH_STEP = 20


def exported() -> Path:
    """The folder of the peer's graphs. Its head is untrained, which costs no less time."""
    folder = cache_folder() / "roberta-base-int8"
    if not (folder / "tokenizer.json").exists():  # which is written last
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            _export(Path(scratch, "float.onnx"), folder)
    return folder


def _export(plain: Path, folder: Path) -> None:
    import onnx
    import torch
    import transformers
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.fusion_options import FusionOptions
    from onnxruntime.transformers.optimizer import optimize_model

    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(_MODEL)
    example = dict(tokenizer(["One text", "And a longer one"], padding=True, return_tensors="pt"))
    # The optimiser recognises only eager attention with a mask, from the TorchScript exporter.
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        _MODEL, num_labels=7, attn_implementation="eager"
    )
    torch.onnx.export(
        model.eval(),
        f=plain,
        kwargs=example,
        input_names=list(example),
        dynamic_axes={name: {0: "batch", 1: "tokens"} for name in example},
        opset_version=17,
        dynamo=False,
    )

    def quantise(graph: Path, settings: Settings) -> None:
        types = {"DefaultTensorType": onnx.TensorProto.FLOAT}  # not inferred past fused operators
        quantize_dynamic(graph, folder / settings.graph, extra_options=types)

    config, fused = model.config, plain.with_stem("fused")
    quantise(plain, Settings(transformer_optimiser=False))
    for fusion in (False, True):
        options = FusionOptions("bert")
        options.enable_skip_layer_norm = fusion
        optimised = optimize_model(
            str(plain), "bert", config.num_attention_heads, config.hidden_size, options, opt_level=0
        )
        if optimised.get_fused_operator_statistics()["Attention"] < config.num_hidden_layers:
            raise RuntimeError("the optimiser left attention unfused, which is unfair to the peer")
        optimised.save_model_to_file(str(fused))  # which declares the fused operators' domain
        quantise(fused, Settings(transformer_optimiser=True, skip_layer_norm_fusion=fusion))
    with replacing(folder / "tokenizer.json") as path:
        tokenizer.backend_tokenizer.save(str(path))


def fastest_settings(folder: Path, chats: Path) -> Settings:
    """Trials take the texts of one length in twenty, so batches are as full as in the whole run."""
    texts = tokenised(folder, chats)
    lengths = sorted({len(text) for text in texts})
    chosen = set(lengths[_LENGTH_STEP // 2 :: _LENGTH_STEP] or lengths)
    sample = [text for text in texts if len(text) in chosen]

    def seconds(settings: Settings) -> float:
        classify = Classifier(folder, settings)
        classify(sample[:2])
        started = time.perf_counter()
        classify(sample)
        return time.perf_counter() - started

    return descend(seconds)


def descend(seconds: Callable[[Settings], float]) -> Settings:
    """Change one setting at a time, and keep each change that helps."""
    best, seconds = Settings(), cache(seconds)
    for change in _ALTERNATIVES:
        best = min(best, best._replace(**change), key=seconds)
    return best
