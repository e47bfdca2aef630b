import numpy as np
import pytest

from emotrace.report.similarity import Embedding
from emotrace.report.triggers import trigger_groups
from emotrace.results import Analysis, Flip, Trigger

TOPICS = ["Refunds take ten days", "Your parcel was lost", "I waived that fee", "Good morning"]


@pytest.fixture
def exchange(said):
    """A greeting, then a turn on a topic between two of a customer's."""
    random = np.random.default_rng(0)

    def exchange(topic, before, after, triggers=(2, 3)):
        turns = [said("A", TOPICS[3]), said("C", "Hi", before)]
        turns += [said("A", f"{TOPICS[topic]} {random.integers(10**6)}"), said("C", "Oh", after)]
        for turn, axis in zip(turns, (3, 4, topic, 5), strict=True):
            turn.vector = np.eye(8)[axis] + random.normal(0, 0.02, 8)
        flip = Flip(3, 1, "C", before, after, [Trigger(turn, 0.9) for turn in triggers])
        return Analysis("c", turns, [flip] if before != after else [])

    return exchange


def test_similar_triggers_are_counted_against_all_similar_turns(exchange):
    plan = [(0, "neutral", "anger")] * 6 + [(0, "neutral", "neutral")] * 2
    plan += [(1, "joy", "fear")] * 3 + [(2, "anger", "joy")] * 4
    analyses = [exchange(*each) for each in plan]
    negative, recovery = trigger_groups(analyses)
    assert [(each.flips, each.turns, each.rate) for each in negative] == [(6, 8, 0.75), (3, 3, 1)]
    assert [each.examples[0].text[:8] for each in recovery] == ["I waived"]
    for position, turn, flip, text in negative[0].examples:
        assert (analyses[position].turns[turn].text, flip) == (text, 3)


def test_what_is_said_everywhere_is_no_pattern(exchange):
    analyses = [exchange(0, "neutral", "anger", (0, 2) if n < 2 else (2,)) for n in range(20)]
    assert [each.examples[0].text[:7] for each in trigger_groups(analyses).negative] == ["Refunds"]


def test_one_conversation_or_results_without_vectors_have_no_groups(exchange, chat):
    assert trigger_groups([exchange(0, "neutral", "anger")]) == ([], [])
    assert trigger_groups([chat, chat]) == ([], [])


def test_hindi_words_that_share_only_their_consonants_are_not_alike():
    texts, vectors = ["काम", "कीमा"], np.ones((2, 4))
    first, second = Embedding(texts, vectors)(texts, vectors)
    assert first @ second == 0
