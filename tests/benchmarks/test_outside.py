import numpy as np
import pytest

from benchmarks.outside import corpora, flips
from benchmarks.outside.emotions import macro_f1
from emoflip.joint.flip_scores import judge
from emotrace import Analysis, Flip, Turn

DIALOGUE = [
    Turn("A", "Any news?", emotion="neutral"),
    Turn("B", "We won.", emotion="joy", triggers=(1,)),
    Turn("A", "That is the best news all year!", emotion="joy", triggers=(1, 2)),
    Turn("B", "It starts at six.", emotion="neutral", triggers=()),
]


def test_an_answer_outside_a_corpus_with_no_neutral_is_wrong():
    assert macro_f1(["joy", "fear"], ["joy", "surprise"]) == 0.5


def test_any_negative_emotion_finds_an_upset_customer():
    gold = [corpora.UPSET, corpora.UPSET, "neutral"]
    assert macro_f1(gold, ["fear", "joy", None]) == pytest.approx(2 / 3)


def test_only_flips_with_a_cause_are_cases_and_fillers_push_their_causes_back():
    (case,) = flips.cases([DIALOGUE])
    assert (case.turns, case.distances) == (DIALOGUE[:3], {0, 1})
    (padded,) = flips.with_fillers([case])
    assert {padded.turns[-1 - back] for back in padded.distances} == set(DIALOGUE[1:3])
    assert [turn.emotion for turn in padded.turns[2:4]] == ["neutral", "joy"]
    assert flips.trigger_f1([padded], [{0, 1}]) == 0.5


def test_a_flip_is_exact_only_if_both_its_emotions_are_right():
    found = [Flip(2, 0, "A", "neutral", "joy", [], 0.9), Flip(3, 1, "B", "joy", "fear", [], 0.6)]
    judged = judge([DIALOGUE], [Analysis("", [], found)])
    assert np.array_equal([judged.changed, judged.exact], [[1, 1], [1, 0]])
    scores = flips.flip_scores(judged)
    assert (scores["f1"], scores["calibration_error"]) == pytest.approx((0.5, 0.25))


@pytest.mark.parametrize("name", ["maia", "enisear", "brighter_hindi", "reccon"])
def test_the_parts_that_we_cut_share_next_to_nothing(name, request):
    request.getfixturevalue("corpora")
    val, test = (
        {tuple(turn.text for turn in each) for each in getattr(corpora, name)(split)}
        for split in ("val", "test")
    )
    assert len(val & test) < len(test) / 10
