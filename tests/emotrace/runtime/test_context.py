import numpy as np

from emotrace.runtime.context import (
    ABSENT,
    OTHER_SPEAKER,
    SAME_SPEAKER,
    History,
    candidates,
    neighbours,
)


def test_neighbours_stop_at_the_edge_of_a_conversation():
    slots = neighbours([0, 1, 0, 1, 2], list("ABABA"), np.array([1, 2, 4]), range(-2, 2))
    assert slots.relations.tolist() == [
        [ABSENT, OTHER_SPEAKER, SAME_SPEAKER, ABSENT],
        [ABSENT, ABSENT, SAME_SPEAKER, OTHER_SPEAKER],
        [SAME_SPEAKER, OTHER_SPEAKER, SAME_SPEAKER, ABSENT],
    ]


def test_prose_has_no_neighbours():
    slots = neighbours([0, 1], [None, None], np.array([1]), range(-1, 1))
    assert slots.relations.tolist() == [[ABSENT, SAME_SPEAKER]]


def test_the_zone_opens_at_the_flipping_speakers_previous_turn():
    speakers, emotions = list("BABCA"), ["joy", "joy", "fear", "joy", "bored"]
    facts = list(map(History(["joy", "fear"]).add, speakers, ["text"] * 5, emotions))
    _, features = candidates(facts, speakers, np.array([4]), window=5)
    emotion, earlier, _, zone, changed, *_ = features[0].T.tolist()
    assert zone == [0, 1, 2, 2, 2]
    assert (emotion, earlier[-1], changed) == ([0, 0, 1, 0, 2], 0, [0, 0, 1, 0, 1])
