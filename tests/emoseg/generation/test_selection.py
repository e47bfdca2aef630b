from collections import Counter

import pytest

from emoseg.generation import selection
from emotrace.conversation import Segment
from emotrace.corpora.replies import Example
from emotrace.errors import EmotraceError


def sentences(count, *emotions):
    segments = tuple(Segment(0, 1, emotion) for emotion in emotions)
    return [Example(f"{'-'.join(emotions)} {number}", segments) for number in range(count)]


def kinds(examples):
    return Counter(example.text.split()[0] for example in examples)


def test_common_emotions_are_thinned_to_the_quantile_and_rare_ones_kept():
    examples = sentences(4000, "joy") + sentences(1000, "anger") + sentences(50, "fear")
    kept = kinds(selection.balance(examples, [0.5], seed=0))
    assert kept == {"joy": pytest.approx(1000, rel=0.1), "anger": 1000, "fear": 50}


def test_each_length_has_its_own_quantile_and_chances_multiply():
    singles = sentences(300, "joy") + sentences(10, "fear")
    pairs = sentences(4000, "joy", "anger") + sentences(2000, "fear", "surprise")
    kept = kinds(selection.balance(singles + pairs, [1, 0], seed=0))
    assert (kept["joy"], kept["fear-surprise"]) == (300, 2000)
    assert kept["joy-anger"] == pytest.approx(4000 * 0.5 * 0.5, rel=0.1)


@pytest.mark.parametrize(("count", "sizes"), [(200, [150, 10, 40]), (3, [1, 1, 1])])
def test_splits_share_out_every_sentence_once(count, sizes):
    examples = sentences(count, "joy")
    train, val, test = selection.split(examples, seed=0).values()
    assert [len(train), len(val), len(test)] == sizes
    assert sorted(train + val + test) == sorted(examples)


def test_too_few_sentences_to_split_is_an_error():
    with pytest.raises(EmotraceError, match="the corpus has 2"):
        selection.split(sentences(2, "joy"), seed=0)
