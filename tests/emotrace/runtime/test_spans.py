import itertools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from emotrace.runtime.spans import decode_spans, viterbi
from emotrace.runtime.tokens import Tokens

seeds = st.integers(0, 2**32 - 1)


def words(text):
    offsets = [i for i in range(len(text)) if text[i] != " " and text[i - 1 : i] in ("", " ")]
    return Tokens(len(offsets), [], list(range(len(offsets))), offsets)


@given(seeds, st.integers(1, 5))
def test_viterbi_finds_the_best_of_all_labellings(seed, length):
    rng = np.random.default_rng(seed)
    emissions, boundaries = rng.normal(size=(1, length, 3)), rng.normal(size=(1, length)) * 2

    def score(path):
        changes = sum(boundaries[0, t] for t in range(1, length) if path[t] != path[t - 1])
        return emissions[0, range(length), path].sum() + changes

    best = max(itertools.product(range(3), repeat=length), key=score)
    assert tuple(viterbi(emissions, boundaries)[0]) == best


@given(seeds, st.lists(st.text("ab ", max_size=30), min_size=1, max_size=6))
def test_a_text_decodes_the_same_alone_and_in_a_batch(seed, texts):
    rng, tokens = np.random.default_rng(seed), [words(text) for text in texts]
    logits = [rng.normal(size=(each.size, 3)) for each in tokens]
    boundaries = [rng.normal(size=each.size) for each in tokens]
    alone = [
        decode_spans([text], [each], *scores, "xyz")[0]
        for text, each, *scores in zip(texts, tokens, logits, boundaries, strict=True)
    ]
    assert decode_spans(texts, tokens, np.vstack(logits), np.hstack(boundaries), "xyz") == alone


def test_a_weak_word_does_not_split_a_span_unless_a_boundary_is_likely():
    text, logits = "so very glad", np.array([[3.0, 0], [0, 1], [3, 0]])

    def pieces(boundary):
        spans = decode_spans([text], [words(text)], logits, np.full(3, boundary), ["joy", "fear"])
        return [(span.text, span.emotion) for span in spans[0]]

    assert pieces(-2.0) == [("so very glad", "joy")]
    assert pieces(0.0) == [("so", "joy"), ("very", "fear"), ("glad", "joy")]
