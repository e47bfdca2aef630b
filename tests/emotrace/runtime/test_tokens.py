import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

from emotrace.runtime.tokens import Tokenizer


@pytest.fixture(scope="module")
def tokenizer(tiny_encoder):
    return Tokenizer(tokenizers.Tokenizer.from_file(f"{tiny_encoder}/tokenizer.json"), window=8)


@given(st.text() | st.text("ab .\n", min_size=40))
def test_windows_hold_every_token_once_and_none_is_too_long(tokenizer, text):
    (tokens,) = tokenizer([text])
    contents = [window[tokenizer.content] for window in tokens.windows]
    whole = tokenizer.backend.encode(text, add_special_tokens=False).ids
    assert [token for content in contents for token in content] == whole
    assert all(0 < len(content) <= 8 for content in contents)


def test_a_window_ends_with_a_sentence_where_it_can(tokenizer):
    (tokens,) = tokenizer(["a b c d. e f g h i"])
    assert [len(window[tokenizer.content]) for window in tokens.windows] == [5, 5]


def test_a_special_token_in_the_text_is_read_as_text(tokenizer):
    (window,) = tokenizer(["[SEP]"])[0].windows
    assert tokenizer.backend.token_to_id("[SEP]") not in window[tokenizer.content]
