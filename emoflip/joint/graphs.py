"""The joint model as three ONNX graphs, with its calibration built in."""

import logging
import warnings
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.export import Dim

from emoflip.joint import unpadded
from emoflip.joint.model import Joint
from emotrace.runtime.bundle import GRAPHS, PADDING
from emotrace.runtime.context import feature_sizes

_OPSET = 20


def encode(model: Joint, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Windows [windows, tokens] to token logits, boundary scores and mean vectors.

    If the encoder is packable, a window may end in `PADDING`.
    """
    network, content, real = model.encoder.model, model.encoder.tokenizer.content, ids != PADDING
    if model.encoder.is_packable:
        vectors = unpadded.hidden_states(network, ids * real, real)[:, content]
    else:
        vectors = network(ids).last_hidden_state[:, content]
    counted = real[:, None, content.start - (content.stop or 0) :].float()
    means = (counted @ vectors)[:, 0] / counted.sum(-1)
    emotions, boundaries = model.span_head(vectors)
    # Nothing precedes a window's first token, so the model cannot tell if a span opens there.
    informed = torch.arange(boundaries.shape[1]) > 0
    scores = model.spans.boundary_scores(boundaries) * informed
    return emotions, scores, model.projection(means)


def _emotions(model: Joint, around: Tensor, relations: Tensor) -> Tensor:
    return model.emotions.calibrated(model.emotion_head(around, relations))


def _triggers(model: Joint, vectors: Tensor, features: Tensor) -> Tensor:
    return model.triggers.chances(model.trigger_head(vectors, features))


class _Graph(nn.Module):
    def __init__(self, model: Joint, function: Callable) -> None:
        super().__init__()
        self.parts = nn.ModuleList(model.children())
        self._function = lambda *inputs: function(model, *inputs)

    def forward(self, *inputs: Tensor) -> Tensor:
        return self._function(*inputs)


def to_onnx(model: Joint) -> dict[str, bytes]:
    hidden, rows = model.projection.out_features, {0: Dim.DYNAMIC}
    slots, window = len(model.emotion_head.offsets), model.trigger_head.window
    features = len(feature_sizes(len(model.labels)))
    plans: tuple[tuple[Callable, list[Tensor], list[dict]], ...] = (
        (encode, [torch.full((3, 9), 5)], [rows | {1: Dim.DYNAMIC}]),
        (_emotions, [torch.zeros(3, slots, hidden), torch.ones(3, slots).long()], [rows, rows]),
        (
            _triggers,
            [torch.zeros(3, window, hidden), torch.ones(3, window, features).long()],
            [rows, rows],
        ),
    )
    return {
        name: _export(_Graph(model, plan[0]), *plan[1:])
        for name, plan in zip(GRAPHS, plans, strict=True)
    }


def _export(graph: nn.Module, inputs: list[Tensor], shapes: list[dict]) -> bytes:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            graph.eval(),
            tuple(inputs),
            dynamic_shapes=(tuple(shapes),),
            opset_version=_OPSET,
            verbose=False,
        )
    assert program is not None
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # stack traces, with the paths of the exporting machine
    return program.model_proto.SerializeToString()
