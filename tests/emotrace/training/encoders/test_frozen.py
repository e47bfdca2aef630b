import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from emotrace import EmotraceError
from emotrace.training.encoders.frozen import EncoderSpec, FrozenEncoder
from emotrace.training.encoders.hinglish import respelt


def test_the_papers_pooling_is_the_second_last_layers_mean_with_special_tokens(tiny_encoder):
    inputs = AutoTokenizer.from_pretrained(tiny_encoder)("a b", return_tensors="pt")
    states = AutoModel.from_pretrained(tiny_encoder)(**inputs, output_hidden_states=True)
    tokens = states.hidden_states[-2][0]
    for special_tokens, kept in ((True, tokens), (False, tokens[1:-1])):
        spec = EncoderSpec(tiny_encoder, layers=(-2,), special_tokens=special_tokens)
        found = FrozenEncoder(spec, "mean")(["a b"])[0]
        torch.testing.assert_close(found, kept.mean(0), atol=0.03, rtol=0)


def test_a_respelt_text_is_embedded_as_its_respelling(tiny_encoder):
    plain = FrozenEncoder(EncoderSpec(tiny_encoder), "mean")
    glossed = FrozenEncoder(EncoderSpec(tiny_encoder, respelling="english"), "mean")
    assert glossed(["Nahi!"]).equal(plain(["not!"]))
    assert not glossed(["Nahi!"]).equal(plain(["Nahi!"]))


def test_parts_of_english_words_are_not_respelt():
    assert respelt("don't, they've, hai2", "devanagari") == "don't, they've, hai2"


def test_a_segmenters_text_cannot_be_respelt(tiny_encoder):
    with pytest.raises(EmotraceError, match="as it is"):
        FrozenEncoder(EncoderSpec(tiny_encoder, respelling="english"), "tokens")
