"""A model as analysis loads it: a folder with a manifest, a tokenizer and three ONNX graphs."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import tokenizers

from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.runtime import adapter
from emotrace.runtime.languages import LANGUAGES
from emotrace.runtime.tokens import Tokenizer

FORMAT_VERSION = 2
DEFAULT = Path(__file__).parents[1] / "model"
MANIFEST, TOKENIZER, ADAPTERS = "manifest.json", "tokenizer.json", "adapters.json"
GRAPHS = ("encoder.onnx", "emotions.onnx", "triggers.onnx")
PADDING = -1  # in place of a token id

# ONNX Runtime reports to Microsoft unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


@dataclass(frozen=True)
class Manifest:
    labels: list[str]
    teaches: list[str]  # the heads that were trained: spans, emotions, triggers
    token_window: int
    context_turns: int  # how far back the emotion head looks
    trigger_window: int
    span_temperature: float
    trigger_thresholds: list[float]  # by distance from the flip; the last holds for any further
    flip_margin: float = 0.0  # the least lead of each turn's emotion over the other's
    flip_threshold: float = 0.0  # the least score
    flip_slope: float = 1.0  # with the intercept, calibrates the log odds of a change
    flip_intercept: float = 0.0
    takes_padding: bool = False  # otherwise the windows of an encoder pass have one length
    unadapted_labels: list[str] | None = None  # only in an adapted bundle
    languages: list[str] = field(default_factory=list)  # if set, any other is left unread
    about: dict[str, Any] = field(default_factory=dict)  # training data, scores and versions
    checksums: dict[str, str] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION

    @property
    def graph_labels(self) -> list[str]:
        return self.unadapted_labels or self.labels


class Graph:
    """An ONNX graph that runs on the calling thread. Several threads may call it at once."""

    def __init__(self, content: bytes) -> None:
        import onnxruntime  # slow to import, and not needed for --help or to read files

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # shapes differ from call to call
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            content,
            options,
            ["CPUExecutionProvider"],
            # On a CPU, the fused kernel takes several times as long as the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.width = self._session.get_outputs()[0].shape[-1]

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))


class Bundle:
    def __init__(self, manifest: Manifest, files: Mapping[str, bytes]) -> None:
        if manifest.languages not in ([], LANGUAGES):
            raise EmotraceError(f"a bundle's languages are {LANGUAGES} or none")
        self.manifest = manifest
        backend = tokenizers.Tokenizer.from_buffer(files[TOKENIZER])
        self.tokenizer = Tokenizer(backend, manifest.token_window)
        self.encoder, self.emotions, self.triggers = (Graph(files[name]) for name in GRAPHS)
        self.adapters = adapter.loads(files.get(ADAPTERS, b"[]"))

    @classmethod
    def load(cls, folder: Path) -> Self:
        bundle = cls(*read(folder))
        widths = [bundle.emotions.width, *(len(each.bias) for each in bundle.adapters)]
        manifest = bundle.manifest
        if (widths[0], widths[-1]) != (len(manifest.graph_labels), len(manifest.labels)):
            raise EmotraceError(f"{folder / MANIFEST}: damaged, as its labels do not fit the model")
        return bundle


def read(folder: Path) -> tuple[Manifest, dict[str, bytes]]:
    """A bundle's manifest, and its files once they are checked against it."""
    if not (folder / MANIFEST).is_file():
        raise EmotraceError(
            f"{folder}: not a model bundle, as it has no {MANIFEST}. "
            "`emotrace export` makes one from a checkpoint"
        )
    try:
        fields = _migrated(json.loads((folder / MANIFEST).read_bytes()))
        version = fields["format_version"]
        manifest = Manifest(**fields) if version == FORMAT_VERSION else None
    except (ValueError, TypeError, KeyError):
        raise EmotraceError(f"{folder / MANIFEST}: damaged") from None
    if manifest is None:
        raise EmotraceError(
            f"{folder}: the bundle has format version {version!r}, and this emotrace reads "
            f"versions up to {FORMAT_VERSION}. Upgrade emotrace"
        )
    files = {}
    for name in (TOKENIZER, *GRAPHS, *([ADAPTERS] if manifest.unadapted_labels else [])):
        if not (folder / name).is_file():
            raise EmotraceError(f"{folder / name}: missing from the bundle")
        files[name] = (folder / name).read_bytes()
        if _checksum(files[name]) != manifest.checksums.get(name):
            raise EmotraceError(f"{folder / name}: damaged, as its checksum is wrong")
    return manifest, files


def save(folder: Path, manifest: Manifest, files: Mapping[str, bytes]) -> None:
    """Every file is written in full before any takes its place."""
    manifest = replace(manifest, checksums={name: _checksum(files[name]) for name in files})
    contents = {MANIFEST: json.dumps(asdict(manifest), indent=1).encode() + b"\n", **files}
    with ExitStack() as stack:
        for name, content in contents.items():
            stack.enter_context(replacing(folder / name)).write_bytes(content)


def _migrated(fields: dict[str, Any]) -> dict[str, Any]:
    if fields["format_version"] == 1:
        fields |= {"format_version": 2, "trigger_thresholds": [fields.pop("trigger_threshold")]}
    return fields


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
