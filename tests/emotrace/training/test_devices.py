"""The `meta` device stands in for one that this machine lacks, such as Apple's MPS."""

from types import SimpleNamespace

import pytest
import torch
from pytorch_lightning.plugins import MixedPrecision

from datamodules.ediref import MasacErc
from emoflip.erc.baselines import LinearProbe
from emoflip.metrics import EmotionAndFlipScores, TriggerScores
from emoseg.metrics import SegmentScores
from emotrace.training import hardware
from emotrace.training.encoders.frozen import EncoderSpec


@pytest.fixture
def model(tiny_encoder, samples):
    summary = MasacErc(train=str(samples / "erc.json")).summary()
    return LinearProbe(encoder=EncoderSpec(tiny_encoder), summary=summary)


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_gradients_are_clipped_on_any_device(device, model):
    model.to(device).trainer = SimpleNamespace(precision_plugin=MixedPrecision("bf16-mixed", "cpu"))
    optimizer = torch.optim.Adam(model.parameters(), fused=device == "cpu")
    for weight in model.parameters():
        weight.grad = torch.ones_like(weight)
    model.configure_gradient_clipping(optimizer, 0.5)
    norm = torch.nn.utils.get_total_norm(weight.grad for weight in model.parameters())
    assert norm.is_meta or norm == pytest.approx(0.5)


def test_a_frozen_encoder_that_has_run_still_follows_its_model(model, monkeypatch):
    monkeypatch.setattr("emotrace.training.encoders.frozen.has_bf16", lambda _: False)
    model.frozen(["first on the processor"])
    network = model.frozen._network(torch.float32)
    network.register_forward_pre_hook(
        lambda own, given: pytest.fail(f"{own.device} {given[0].device}")
    )
    with pytest.raises(pytest.fail.Exception, match="meta meta"):
        model.to("meta").frozen(["then elsewhere"])


def test_no_metric_needs_float64():
    for metric in (EmotionAndFlipScores(["joy"]), TriggerScores(), SegmentScores()):
        assert torch.float64 not in {state.dtype for state in metric.metric_state.values()}


def test_the_processors_bf16_is_not_assumed_of_another_device(monkeypatch):
    monkeypatch.setattr(hardware, "has_bf16", lambda device: device.type == "cpu")
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda _: torch.device("mps"))
    assert list(map(hardware.precision_for, ["cpu", "auto"])) == ["bf16-mixed", "32-true"]
