import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from emoflip.metrics import EmotionAndFlipScores, EmotionScores, TriggerScores, judge_flips
from emotrace.corpora.records import Prediction, Record
from emotrace.results import Flip
from emotrace.training.runs.diagnostics import intervals, resampled

emotions = st.sampled_from(["joy", "fear", "anger", "neutral"])


def record(size, dialogue="0", **labels):
    return Record("0", dialogue, ["text"] * size, ["A"] * size, **labels)


@given(st.lists(st.tuples(emotions, emotions), min_size=1))
def test_weighted_f1_agrees_with_scikit_learn(turns):
    gold, predicted = map(list, zip(*turns, strict=True))
    scores = EmotionScores.score(
        [(record(len(gold), emotions=gold), Prediction(emotions=predicted))]
    )
    expected = f1_score(gold, predicted, average="weighted", zero_division=0)
    assert scores["weighted_f1"] == pytest.approx(expected, abs=1e-6)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1)), min_size=1))
def test_trigger_f1_agrees_with_scikit_learn_and_skips_unlabelled_turns(turns):
    gold, predicted = zip(*turns, strict=True)
    pair = record(len(gold) + 1, triggers=[*gold, None]), Prediction(triggers=[*predicted, 1])
    assert TriggerScores.score([pair])["f1"] == pytest.approx(
        f1_score(gold, predicted, zero_division=0)
    )


def test_a_flip_is_exact_only_if_both_emotions_are_right():
    gold = record(4, emotions=["joy", "fear", "anger", "anger"])
    found = ["joy", "fear", "joy", "anger"]
    flips = [Flip(turn, turn - 1, "A", *found[turn - 1 : turn + 1], []) for turn in (1, 2, 3)]
    scores = EmotionAndFlipScores.score([(gold, Prediction(emotions=found, flips=flips))])
    assert (scores["flip_precision"], scores["flip_recall"]) == pytest.approx((2 / 3, 1))
    assert (scores["exact_flip_precision"], scores["exact_flip_recall"]) == pytest.approx(
        (1 / 3, 1 / 2)
    )


def test_prose_has_no_flips_to_miss():
    assert judge_flips([None, None], ["joy", "fear"], []) == ([], 0)


def test_intervals_resample_dialogues_and_not_records():
    def width(dialogues):
        pairs = [
            (
                record(1, str(i * dialogues // 200), triggers=[1]),
                Prediction(triggers=[int(i < 100)]),
            )
            for i in range(200)
        ]
        low, high = intervals(resampled(TriggerScores, pairs))["recall"]
        return high - low

    assert width(200) == pytest.approx(2 * 1.96 * 0.5 / 200**0.5, rel=0.15)
    assert width(10) > 3 * width(200)


def test_an_answer_file_of_the_wrong_length_is_refused(emotrace, samples, tmp_path):
    (answers := tmp_path / "answers.txt").write_text("joy\n")
    status, _, errors = emotrace("score", "emotions", samples / "erc.json", answers)
    assert status == 1
    assert "has 1 labels, but there are" in errors


@pytest.mark.parametrize(
    ("config", "score", "published"),
    [
        ("erc/neutral_masac", "weighted_f1", 0.2436),
        ("efr/rule_masac", "f1", 0.7915),
        ("efr/rule_meld", "f1", 0.6845),
    ],
)
def test_the_rules_get_their_known_scores(config, score, published, corpora, emotrace, tmp_path):
    folders = [f"--runs={tmp_path}", f"--results={tmp_path}/results", "--wandb=disabled"]
    assert emotrace("test", f"--config=configs/{config}.yaml", *folders)[0] == 0
    (path,) = tmp_path.glob("results/*/*.json")
    assert round(json.loads(path.read_text())["test"][score], 4) == published
