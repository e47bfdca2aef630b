"""What must hold for every kind of model."""

from dataclasses import replace
from typing import get_args

import pytest
import torch
from pytorch_lightning import Trainer

from datamodules.ediref import MasacErc, MeldFr
from datamodules.labelled import LabelledTable
from datamodules.segmentation import Segmentation
from emoflip.efr.pairs import PairEfr
from emoflip.efr.transformer import TransformerEfr
from emoflip.erc.context import ContextErc
from emoflip.erc.memory import MemoryErc
from emoflip.erc.memory_network import Extra
from emoflip.joint.model import Joint
from emoseg.boundary import BoundarySegmenter
from emoseg.segmenter import Segmenter
from emotrace.conversation import Segment
from emotrace.corpora.counts import summarise
from emotrace.runtime.flips import zone_start
from emotrace.training.encoders.frozen import EncoderSpec
from emotrace.training.finetuned import FineTuned
from emotrace.training.quiet import quiet_libraries

MODELS = {
    Segmenter: (Segmentation, "segmentation.json", {"hidden": 8}),
    BoundarySegmenter: (Segmentation, "segmentation.json", {}),
    MemoryErc: (MasacErc, "erc.json", {"hidden": 8, "extras": list(get_args(Extra))}),
    ContextErc: (MasacErc, "erc.json", {"ngrams": True, "hidden": 8}),
    TransformerEfr: (MeldFr, "efr.json", {"width": 8, "layers": 2}),
    PairEfr: (MeldFr, "efr.json", {"members": 2, "zone_only": True}),
    Joint: (LabelledTable, "labelled.csv", {}),
}
OUTPUTS = ("token_emotions", "boundaries", "emotions", "triggers")


@pytest.fixture
def build(tiny_encoder, samples):
    def built(kind):
        corpus, sample, settings = MODELS[kind]
        records = corpus().read(samples / sample)
        encoder = tiny_encoder if issubclass(kind, FineTuned) else EncoderSpec(tiny_encoder)
        torch.manual_seed(0)
        return kind(encoder=encoder, summary=summarise(records), **settings).eval(), records

    return built


def assert_same(outputs, expected):
    for name in OUTPUTS:
        joined = torch.cat([getattr(each, name) for each in outputs])
        torch.testing.assert_close(joined, getattr(expected, name), atol=1e-5, rtol=0)


@pytest.mark.parametrize("kind", MODELS)
def test_a_prediction_depends_on_neither_padding_nor_the_rest_of_its_batch(kind, build):
    model, records = build(kind)
    assert_same([model([record]) for record in records[:9]], model(records[:9]))


@pytest.mark.parametrize("kind", MODELS)
def test_gold_labels_do_not_reach_the_input(kind, build):
    model, records = build(kind)
    altered = [
        replace(
            record,
            emotions=record.emotions if record.triggers else ["anger"] * len(record.emotions),
            segments=[[Segment(0, 1, "anger")] for _ in record.segments],
            triggers=[1 - label for label in record.triggers],
        )
        for record in records[:9]
    ]
    assert_same([model(altered)], model(records[:9]))


@pytest.mark.parametrize("kind", [TransformerEfr, PairEfr])
def test_trigger_models_do_read_the_given_emotions(kind, build):
    model, (record, *_) = build(kind)
    altered = replace(record, emotions=["anger"] * len(record.texts))
    assert not model.infer([altered]).triggers.equal(model.infer([record]).triggers)


def test_a_pair_model_of_the_zone_gives_earlier_turns_no_chance(build):
    model, records = build(PairEfr)
    record = next(each for each in records if zone_start(each.speakers) > 0)
    logits, start = model([record]).triggers, zone_start(record.speakers)
    assert logits[:start].isneginf().all()
    assert logits[start:][-6:].isfinite().all()


@pytest.mark.parametrize("kind", [MemoryErc, Joint])
def test_later_turns_do_not_change_an_emotion_but_earlier_ones_do(kind, build):
    model, (record, *_) = build(kind)
    altered = replace(record, texts=[*record.texts[:4], "something else", *record.texts[5:]])
    before, after = model([record]).emotions, model([altered]).emotions
    torch.testing.assert_close(before[:4], after[:4], atol=1e-6, rtol=0)
    assert (before[5] - after[5]).abs().max() > 1e-5


@pytest.mark.parametrize("kind", [Segmenter, BoundarySegmenter, MemoryErc, ContextErc, Joint])
def test_every_class_is_pulled_up_where_it_is_the_answer(kind, build):
    model, records = build(kind)
    logits = model(records)
    scores = logits.emotions if len(logits.emotions) else logits.token_emotions
    (gradient,) = torch.autograd.grad(model.loss(records, logits), scores)
    assert "anger" in model.labels
    assert (gradient.min(dim=0).values < 0).all()


@pytest.mark.parametrize("kind", [MemoryErc, TransformerEfr])
def test_unknown_speakers_are_all_alike_and_unlike_a_top_speaker(kind, build):
    model, (record, *_) = build(kind)

    def spoken_by(name):
        logits = model([replace(record, speakers=[name] * len(record.texts))])
        return torch.cat([logits.emotions.flatten(), logits.triggers])

    assert len(model.speakers) == 6
    assert spoken_by("Stranger").equal(spoken_by("Another"))
    assert not spoken_by("Stranger").equal(spoken_by(model.speakers[0]))


@pytest.mark.parametrize("kind", MODELS)
def test_a_plain_trainers_checkpoint_loads_as_the_same_model(kind, build, samples, tmp_path):
    model, records = build(kind)
    corpus, sample, _ = MODELS[kind]
    quiet = {"logger": False, "enable_progress_bar": False, "enable_model_summary": False}
    trainer = Trainer(default_root_dir=tmp_path, max_epochs=1, limit_train_batches=1, **quiet)
    with quiet_libraries():
        trainer.fit(model.train(), corpus(train=str(samples / sample), batch_size=4))
    loaded = kind.load_from_checkpoint(trainer.checkpoint_callback.best_model_path, finished=True)
    assert loaded.config == model.config
    assert_same([loaded.eval()(records[:3])], model.eval()(records[:3]))


@pytest.mark.parametrize("kind", [Segmenter, MemoryErc, TransformerEfr])
def test_cudas_autocast_does_not_reach_a_recurrent_network(kind, build):
    model, records = build(kind)
    seen = []
    for network in (each for each in model.modules() if isinstance(each, torch.nn.RNNBase)):
        network.register_forward_pre_hook(lambda *_: seen.append(torch.is_autocast_enabled("cuda")))
    torch.set_autocast_enabled("cuda", True)
    try:
        model(records[:2])
    finally:
        torch.set_autocast_enabled("cuda", False)
    assert set(seen) == {False}
