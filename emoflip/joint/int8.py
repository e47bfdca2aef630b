"""Static int8 layers for the exported encoder.

The scale of each layer's input is fixed from sample texts. Dynamic quantisation would take one
scale from the whole batch, and so make a text's scores depend on its neighbours.
"""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor, nn

# Without VNNI, x86 adds pairs of products in 16 bits, which weights of 7 bits cannot overflow.
_WEIGHT_LIMIT = 63
_OUTLIER = 6  # times the usual channel's peak


class Int8Embedding(nn.Module):
    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        scales = embedding.weight.detach().abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
        self.table = nn.Buffer((embedding.weight.detach() / scales).round().to(torch.int8))
        self.scales = nn.Buffer(scales)

    def forward(self, ids: Tensor) -> Tensor:
        return self.table[ids].float() * self.scales[ids]


class Int8Linear(nn.Module):
    """Unsigned inputs times signed weights, with a scale for each output. For export only."""

    def __init__(self, linear: nn.Linear, inputs: Tensor) -> None:
        super().__init__()
        mean, damping = linear(inputs).mean(0), _damping(inputs)
        self.damping = None if damping is None else nn.Buffer(damping)
        weight = linear.weight.detach()
        if damping is not None:
            weight, inputs = weight / damping, inputs * damping
        scale, zero = _input_range(inputs)
        scales = weight.abs().amax(1).clamp(min=1e-8) / _WEIGHT_LIMIT
        whole = _round_with_feedback(weight / scales[:, None], inputs)
        seen = ((inputs / scale + zero).round().clamp(0, 255) - zero) * scale
        drift = mean - (whole * scales[:, None]) @ seen.mean(0)
        self.weight = nn.Buffer(whole.T.contiguous().to(torch.int8))
        self.weight_scales, self.bias = nn.Buffer(scales), nn.Buffer(drift.detach())
        self.scale, self.zero = nn.Buffer(scale), nn.Buffer(zero.to(torch.uint8))

    def forward(self, inputs: Tensor) -> Tensor:
        if self.damping is not None:
            inputs = inputs * self.damping
        operator = torch.onnx.ops.symbolic
        whole = operator(
            "QuantizeLinear", (inputs, self.scale, self.zero), dtype=torch.uint8, shape=inputs.shape
        )
        return operator(
            "com.microsoft::MatMulIntegerToFloat",
            (whole, self.weight, self.scale, self.weight_scales, self.zero, None, self.bias),
            dtype=torch.float32,
            shape=(*inputs.shape[:-1], len(self.bias)),
            version=1,
        )


def _damping(inputs: Tensor) -> Tensor | None:
    """Factors that move half of a loud channel's range into the weights, as SmoothQuant does.

    A few such channels would otherwise leave the rest only a few steps. None if there are none.
    """
    peaks = inputs.abs().amax(0)
    loudness = (peaks / peaks.median().clamp(min=1e-6)).clamp(min=1)
    return loudness**-0.5 if loudness.max() > _OUTLIER else None


def _input_range(inputs: Tensor) -> tuple[Tensor, Tensor]:
    """The scale and zero point that lose least, trading clipped outliers against coarse steps."""
    low, high = inputs.min().clamp(max=0), inputs.max().clamp(min=1e-6)
    options = []
    for share in (1.2, 1.0, 0.85, 0.7, 0.55, 0.4, 0.3):
        bottom = torch.maximum(low, torch.minimum(low * share, -high * share))
        scale = (high * share - bottom) / 255
        zero = (-bottom / scale).round()
        restored = ((inputs / scale + zero).round().clamp(0, 255) - zero) * scale
        options.append((float((restored - inputs).square().mean()), scale, zero))
    return min(options, key=lambda option: option[0])[1:]


def _round_with_feedback(weight: Tensor, inputs: Tensor) -> Tensor:
    """Round a column at a time, and let later columns make up the error, as GPTQ does."""
    moments = (inputs.T @ inputs).double()
    moments += (0.01 * moments.diag().mean() + 1e-8) * torch.eye(len(moments))
    factor = torch.linalg.cholesky(torch.linalg.inv(moments), upper=True).float()
    columns = weight.T.clone()
    for i, column in enumerate(columns):
        whole = column.round().clamp(-_WEIGHT_LIMIT, _WEIGHT_LIMIT)
        columns[i + 1 :].addr_(factor[i, i + 1 :], (whole - column) / factor[i, i])
        columns[i] = whole
    return columns.T


@torch.no_grad()
def quantise(model: nn.Module, run: Callable[[Tensor], object], batches: Iterable[Tensor]) -> None:
    """Replace the model's linear layers and word embeddings. `run` feeds it a batch of ids."""
    linears = {name: each for name, each in model.named_modules() if isinstance(each, nn.Linear)}
    seen: dict[nn.Module, list[Tensor]] = {linear: [] for linear in linears.values()}
    for linear in seen:
        linear.register_forward_pre_hook(
            lambda own, given: seen[own].append(given[0].flatten(0, -2))
        )
    for ids in batches:
        run(ids)
    for name, linear in linears.items():
        if seen[linear]:
            inputs = torch.cat(seen[linear])
            model.set_submodule(name, Int8Linear(linear, inputs))
    model.set_input_embeddings(Int8Embedding(model.get_input_embeddings()))  # type: ignore[operator]
