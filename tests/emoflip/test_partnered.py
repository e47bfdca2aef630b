import pytest
import torch

from datamodules.ediref import MasacErc
from emoflip.erc.context import ContextErc
from emoflip.erc.partnered import PartneredErc
from emotrace.corpora.counts import summarise


@pytest.fixture
def records(samples):
    return MasacErc().read(samples / "erc.json")[:4]


@pytest.fixture
def model(tiny_encoder, records):
    partner = {"encoder": tiny_encoder, "lr": 0.3, "encoder_lr": 0.4, "ngrams": True, "hidden": 8}
    return PartneredErc(
        partner, 0.25, encoder=tiny_encoder, summary=summarise(records), lr=0.1, encoder_lr=0.2
    ).eval()


def test_the_answer_is_the_blend(model, records):
    own, other = ContextErc.forward(model, records).emotions, model.partner(records).emotions
    torch.testing.assert_close(model(records).emotions, 0.75 * own + 0.25 * other)


def test_neither_model_changes_what_the_other_learns(model, records):
    heads = [model.head.output.weight, model.partner.head.output.weight]
    before = torch.autograd.grad(model.training_loss(records), heads)
    torch.nn.init.normal_(heads[1])
    after = torch.autograd.grad(model.training_loss(records), heads)
    assert before[0].equal(after[0])
    assert not before[1].allclose(after[1])


def test_every_weight_is_optimised_at_its_own_models_rate(model):
    groups = torch.optim.SGD(model.parameter_groups(), model.lr).param_groups
    rates = {weight: group["lr"] for group in groups for weight in group["params"]}
    assert rates.keys() == set(model.parameters())
    parts = (model.head, model.encoder, model.partner.head, model.partner.encoder)
    assert [rates[list(part.parameters())[-1]] for part in parts] == [0.1, 0.2, 0.3, 0.4]
