from hypothesis import given
from hypothesis import strategies as st

from datamodules.holdout import HeldOut

WORDS = st.lists(st.sampled_from("abcdefghijkl"), min_size=4, max_size=12, unique=True)
HELD = "The old dog ran off into the dark wood."


@given(st.lists(WORDS, max_size=6), WORDS)
def test_the_index_finds_what_comparing_every_pair_finds(held, words):
    def is_near(other):
        shared = len(set(words) & set(other)) / max(len(words), len(other))
        return words == other or (min(len(words), len(other)) >= 6 and shared >= 0.8)

    index = HeldOut(("theirs", " ".join(each)) for each in held)
    assert index.leaks([" ".join(words)], "ours") == any(map(is_near, held))


def test_a_corpus_keeps_its_own_split():
    assert not HeldOut([("tales", HELD)]).leaks([HELD], "tales")


def test_a_dialogue_is_dropped_for_a_long_turn_but_not_for_a_greeting():
    index = HeldOut([("tales", HELD), ("tales", "Hi.")])
    assert index.leaks(["Hello", HELD], "chats")
    assert not index.leaks(["Hi!", "Hello"], "chats")
