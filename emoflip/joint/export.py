"""`emotrace export`: a checkpoint of the joint model to a bundle, checked against torch."""

import argparse
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import torch

from emoflip.joint import graphs, int8
from emoflip.joint.bundled import analyse, turns_of
from emoflip.joint.flip_scores import calibrated, judge
from emoflip.joint.lineage import corpora_behind
from emoflip.joint.model import Joint
from emotrace.analyzer import Analyzer
from emotrace.corpora.records import Pair, Record, texts_of
from emotrace.errors import EmotraceError
from emotrace.runtime import bundle
from emotrace.runtime.bundle import Bundle, Manifest
from emotrace.training.quiet import quiet_libraries
from emotrace.training.runs import checkpoints, recipes

_SAMPLE_TOKENS = 12_000
_CHECKED_RECORDS = 300
# The most by which a turn's probabilities may differ from torch's, in total and on average.
_TOLERANCES = {"float": 0.002, "int8": 0.1}


def export(
    checkpoint: str | Path, folder: Path, quantised: bool = True, boundary_bias: float | None = None
) -> Manifest:
    model = Joint.load_from_checkpoint(checkpoint, finished=True).eval()
    if boundary_bias is not None:
        model.spans.settings["boundary_bias"] = boundary_bias
    recipe = checkpoints.recipe_of(checkpoints.read(checkpoint, tensors=False))
    if not (data := recipes.datamodule(recipe["data"])):
        raise EmotraceError(f"{checkpoint}: names no data, as one from `emotrace fit` does")
    val, precision = data.records("val"), "int8" if quantised else "float"
    checked = random.Random(0).sample(val, min(_CHECKED_RECORDS, len(val)))
    with torch.no_grad():
        expected = [pair for record in checked for pair in model.predict_step([record])]
    if quantised:
        samples = _sample_windows(model, texts_of(data.records("train")))
        int8.quantise(model.encoder.model, lambda ids: graphs.encode(model, ids), samples)

    tokenizer = model.encoder.tokenizer
    files = {bundle.TOKENIZER: tokenizer.backend.to_str().encode(), **graphs.to_onnx(model)}
    manifest = Manifest(
        labels=model.labels,
        teaches=model.summary["teaches"],
        token_window=tokenizer.window,
        context_turns=-model.emotion_head.offsets.start,
        trigger_window=model.trigger_head.window,
        span_temperature=model.spans.settings["temperature"],
        trigger_thresholds=[model.triggers.settings["threshold"]],
        takes_padding=model.encoder.is_packable,
    )
    loaded = Bundle(manifest, files)
    gap = _largest_gap(expected, analyse(Analyzer(loaded), checked))
    if not gap <= _TOLERANCES[precision]:
        advice = " Try --float." * quantised
        raise EmotraceError(f"the bundle's probabilities differ from torch's by {gap:.3f}.{advice}")
    loaded.manifest = _calibrate_flips(loaded, val)
    about = {
        "emotrace": version("emotrace"),
        "encoder": _encoder_name(model),
        "precision": precision,
        "training_data": sorted(corpora_behind(checkpoint)),
        "gap_from_torch": round(gap, 4),
        "validation": {
            name: round(score, 4)
            for name, score in model.headline_scores(analyse(Analyzer(loaded), val)).items()
        },
    }
    manifest = replace(loaded.manifest, about=about)
    bundle.save(folder, manifest, files)
    return manifest


def _encoder_name(model: Joint) -> str:
    """Its name on the hub. A folder's config may give its `origin`, and its path is private."""
    name = model.hparams["encoder"]
    origin = getattr(model.encoder.model.config, "origin", Path(name).resolve().name)
    return origin if Path(name).is_dir() else name


def _sample_windows(model: Joint, texts: list[str]) -> list[torch.Tensor]:
    distinct = sorted(set(texts))
    sample = random.Random(0).sample(distinct, min(len(distinct), _SAMPLE_TOKENS // 16))
    by_length, budget = defaultdict(list), _SAMPLE_TOKENS
    for window in (w for tokens in model.encoder.tokenizer(sample) for w in tokens.windows):
        if (budget := budget - len(window)) >= 0:
            by_length[len(window)].append(window)
    return [torch.tensor(windows) for windows in by_length.values()]


def _largest_gap(expected: Sequence[Pair], actual: Sequence[Pair]) -> float:
    """Over the three heads, the largest mean difference between torch's scores and the bundle's."""
    found = {id(record): prediction for record, prediction in actual}
    gaps: dict[str, list[float]] = defaultdict(list)
    for record, wanted in expected:
        got: Any = found[id(record)]
        gaps["emotions"] += list(np.abs(got.emotion_scores - wanted.emotion_scores).sum(-1) / 2)
        if wanted.trigger_scores is not None:
            differences = np.abs(got.trigger_scores - wanted.trigger_scores)
            gaps["triggers"] += list(differences[got.trigger_scores > 0])
        for ours, theirs in zip(got.spans, wanted.spans, strict=True):
            scores = {(span.start, span.end): span.score for span in theirs}
            shared = [span for span in ours if (span.start, span.end) in scores and len(ours) > 1]
            gaps["spans"] += [abs(span.score - scores[span.start, span.end]) for span in shared]
    return max(float(np.mean(each)) for each in gaps.values() if each)


def _calibrate_flips(loaded: Bundle, val: Sequence[Record]) -> Manifest:
    dialogues = [turns_of(r) for r in val if len(r.texts) > 1 and any(r.target_emotions)]
    return calibrated(loaded.manifest, judge(dialogues, Analyzer(loaded).analyze_many(dialogues)))


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("emotrace export", description="Write a model bundle.")
    parser.add_argument("checkpoint", help="of the joint model; its data must still be in place")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--float", action="store_true", help="keep float32 weights, not int8")
    parser.add_argument(
        "--boundary-bias",
        type=float,
        metavar="LOGITS",
        help="how readily to split a turn into spans; by default, what calibration chose",
    )
    options = parser.parse_args(arguments)
    with quiet_libraries():
        manifest = export(
            options.checkpoint, options.folder, not options.float, options.boundary_bias
        )
    print(f"Wrote {options.folder}. Mean gap from torch: {manifest.about['gap_from_torch']}.")
    for name, score in manifest.about["validation"].items():
        print(f"Validation {name} in {manifest.about['precision']}: {score:.3f}")
    if "spans" not in manifest.teaches:
        print("The data labelled no spans, so each turn will be one span.")
    if "triggers" not in manifest.teaches:
        print("The data labelled no triggers, so flips will have none.")
