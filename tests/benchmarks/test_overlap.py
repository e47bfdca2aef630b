import pytest

from benchmarks import overlap
from emotrace.corpora.records import Record


def record(key, *texts, emotions=()):
    return Record(key, key, list(texts), ["A"] * len(texts), list(emotions))


def test_a_sentence_with_one_word_changed_is_near_and_another_is_not():
    train = [record("0", "The old dog ran off into the dark wood.")]
    test = [
        record("near", "the old cat ran off into the dark wood"),
        record("far", "the old cat sat down beside a warm fire"),
    ]
    assert overlap.near(test, train) == {"near"}


def test_a_turn_gets_its_texts_commonest_emotion_or_else_neutral():
    test = [record("0", "Wow!", "Fine.", "Go away.", emotions=["joy", "neutral", "anger"])]
    known = [("wow", "fear"), ("Wow!", "joy"), ("Wow!", "joy")]
    assert overlap.looked_up(test, known) == pytest.approx((1 + 2 / 3 + 0) / 3)
