import json

import pytest

from emoseg.metrics import SegmentScores
from emotrace.conversation import Segment
from emotrace.corpora.records import Prediction, Record
from emotrace.results import Span

TEXT = "aa bb cc dd"


def scored(gold, predicted):
    record = Record("0", "0", [TEXT], [None], segments=[[Segment(*each) for each in gold]])
    spans = [Span(start, end, TEXT[start:end], emotion, 1.0) for start, end, emotion in predicted]
    return SegmentScores.score([(record, Prediction(spans=[spans]))])


def test_an_iou_of_exactly_a_half_matches_and_uses_the_prediction_up():
    scores = scored([(0, 5, "joy"), (6, 11, "joy")], [(0, 11, "joy")])
    assert (scores["iou"], scores["precision"], scores["recall"]) == (0.25, 1, 0.5)


def test_emotion_accuracy_divides_by_all_gold_segments():
    scores = scored([(0, 2, "joy"), (3, 11, "fear")], [(0, 8, "joy"), (9, 11, "fear")])
    assert scores["iou"] == pytest.approx((1 / 3 + 1 / 2) / 2)
    assert (scores["recall"], scores["emotion_accuracy"]) == (0.5, 0)


def test_a_sentence_counts_under_its_number_of_gold_segments():
    scores = scored([(0, 11, "joy")], [(0, 11, "joy")])
    assert (scores["iou_1"], scores["iou_2"]) == (1, 0)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("lstm4_10000", [0.9230, 0.9440, 0.9447, 0.5021]),
        ("softmax_5000", [0.6907, 0.2510, 0.6912, 0.4209]),
        ("ngram2_final", [0.7872, 0.8416, 0.9230, 0.2556]),
    ],
)
def test_the_authors_predictions_get_their_published_scores(name, expected, corpora, emotrace):
    if not (folder := corpora / "segmentation" / "published").is_dir():
        pytest.skip("needs the authors' published predictions")
    _, out, _ = emotrace(
        "score", "spans", folder / "gt_test.json", folder / f"predictions_{name}.json"
    )
    assert [round(score, 4) for score in json.loads(out).values()][:4] == expected
