import random

import pytest

from emotrace.runtime.passes import plan


@pytest.mark.parametrize("padded", [False, True])
def test_every_window_is_in_one_pass_of_bounded_size_that_starts_with_its_longest(padded):
    rng = random.Random(0)
    for _ in range(100):
        lengths = [rng.randint(3, 66) for _ in range(rng.choice([0, 1, 10, 300]))]
        passes = plan(lengths, rng.choice([1, 2, 16]), padded)
        assert sorted(number for each in passes for number in each) == list(range(len(lengths)))
        for own in ([lengths[number] for number in each] for each in passes):
            assert own[0] == max(own)
            assert own[0] * len(own) < 700
            assert padded or len(set(own)) == 1


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_a_conversation_takes_a_pass_on_each_thread(threads):
    assert len(plan(range(8, 20), threads, padded=True)) == threads
