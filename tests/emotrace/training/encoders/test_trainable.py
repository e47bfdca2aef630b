import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer

from emotrace.training.encoders.trainable import TextEncoder


@pytest.mark.parametrize("kind", ["bert", "roberta", "electra"])
def test_packed_texts_get_the_vectors_that_they_get_alone(kind, tiny_encoder, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder)
    tokenizer.save_pretrained(tmp_path)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "num_hidden_layers": 1}
    config = AutoConfig.for_model(kind, vocab_size=len(tokenizer), pad_token_id=0, **sizes)
    AutoModel.from_config(config).save_pretrained(tmp_path)
    encoder = TextEncoder(str(tmp_path), window=128, emphasis=False).eval()
    texts = ["a b c", "", "d " * 70, "e f", "g h i j k"]
    alone = [
        encoder.model(torch.tensor([tokenizer(text).input_ids])).last_hidden_state[0, 1:-1]
        for text in texts
    ]
    torch.testing.assert_close(encoder(texts)[1], torch.cat(alone), atol=1e-4, rtol=0)


def test_emphasis_keeps_emoji_and_capitals_apart(tiny_encoder):
    def distinct(emphasis):
        tokens = TextEncoder(tiny_encoder, 64, emphasis).tokenizer(["no", "NO", "no 😊", "no 😡"])
        return len({tuple(each.windows[0]) for each in tokens})

    assert (distinct(False), distinct(True)) == (2, 4)


def test_only_the_top_layers_learn(tiny_encoder, tmp_path):
    AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(tmp_path)
    config = AutoConfig.from_pretrained(tiny_encoder, num_hidden_layers=3)
    AutoModel.from_config(config).save_pretrained(tmp_path)
    encoder = TextEncoder(str(tmp_path), window=128, emphasis=False)
    encoder.train_only_top(4)
    assert all(weight.requires_grad for weight in encoder.parameters())
    encoder.train_only_top(1)
    encoder(["a b c"])[1].sum().backward()
    learning = {weight for weight in encoder.parameters() if weight.grad is not None}
    assert learning == set(encoder.model.encoder.layer[2].parameters())
