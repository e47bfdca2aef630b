from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from datamodules.ediref import MasacErc
from emoflip.erc.context import ContextErc
from emoflip.erc.script import Script
from emotrace.corpora.counts import summarise
from emotrace.corpora.records import Record
from emotrace.runtime.tokens import Tokenizer
from emotrace.training.encoders.pretrained import Pretrained

TEXTS = st.text("ab .?:\n\t😊", max_size=20)


@pytest.fixture(scope="module")
def tokenizer(tiny_encoder):
    return Tokenizer(Pretrained(tiny_encoder).tokenizer(), window=8)


@given(st.lists(st.tuples(st.none() | TEXTS, TEXTS), min_size=1, max_size=6))
def test_each_turn_gets_the_tokens_of_its_own_line(tokenizer, turns):
    speakers, texts = map(list, zip(*turns, strict=True))
    script = Script(Record("", "", texts, speakers))
    lines = [Script(Record("", "", [text], [speaker])).text for speaker, text in turns]
    (tokens,) = tokenizer([script.text])
    assert script.turn_sizes(tokens) == [each.size for each in tokenizer(lines)]


@pytest.mark.parametrize("script", [False, True])
def test_only_a_script_lets_the_encoder_see_names_and_other_turns(script, tiny_encoder, samples):
    records = MasacErc().read(samples / "erc.json")[:3]
    model = ContextErc(
        encoder=tiny_encoder, summary=summarise(records), script=script, before=0, after=0
    ).eval()
    record = records[0]
    alone = model([record]).emotions
    torch.testing.assert_close(model(records).emotions[: len(alone)], alone)
    for change in ({"texts": ["a", *record.texts[1:]]}, {"speakers": ["z", *record.speakers[1:]]}):
        gap = (model([replace(record, **change)]).emotions[1] - alone[1]).abs().max()
        assert (gap > 1e-5) == script
