import csv
import io

import pytest

from emotrace.conversation import Segment

TEXT = "I know, no job [yet], no"


def table(role, cell):
    text = io.StringIO()
    csv.writer(text).writerows([("text", role), ("Hi", ""), ("Oh", ""), (TEXT, cell)])
    return text.getvalue()


@pytest.mark.parametrize(
    ("cell", "emotion"), [("Happy ", "joy"), ("Relief.", "relief"), ("None", "none"), ("", None)]
)
def test_emotions_of_any_label_set_are_spelled_one_way(load, cell, emotion):
    assert load(table("label", cell), "a.csv")[0].turns[2].emotion == emotion


@pytest.mark.parametrize(
    ("cell", "triggers"),
    [("1", (1,)), ("1.0", (1,)), ("2 0", (0, 2)), ("[0, 2]", (0, 2)), ("None", ()), ("", None)],
)
def test_triggers_are_turn_numbers(load, cell, triggers):
    assert load(table("triggers", cell), "a.csv")[0].turns[2].triggers == triggers


@pytest.mark.parametrize(
    ("cell", "segments"),
    [
        ("[Sad: no job [yet],] [angry: no]", [(8, 21, "sadness"), (22, 24, "anger")]),
        ("[fear: no]", [(8, 10, "fear")]),
        ("I know, no job [yet], [fear: no]", [(22, 24, "fear")]),
        ('[{"start": 0, "end": 6, "emotion": "Happy", "score": 1}]', [(0, 6, "joy")]),
        ("[]", []),
    ],
)
def test_spans_are_markup_or_json(load, cell, segments):
    turn = load(table("spans", cell), "a.csv")[0].turns[2]
    assert turn.segments == tuple(Segment(*each) for each in segments)


@pytest.mark.parametrize(
    ("role", "cell", "cause"),
    [
        ("triggers", "refund", "should be turn numbers"),
        ("triggers", "3", "comes after this turn"),
        ("spans", "4", "should look like"),
        ("spans", "[joy: a job]", "not in the text"),
        ("spans", "[joy: I know] [fear: no", "not in the text"),
        ("spans", '[{"start": 0}]', "a start, an end and an emotion"),
        ("spans", '[{"start": 0, "end": 99, "emotion": "joy"}]', "outside the text"),
    ],
)
def test_a_bad_label_is_refused_only_if_its_column_was_named(
    load, refusal, caplog, role, cell, cause
):
    turn = load(table(role, cell), "a.csv")[0].turns[2]
    assert (turn.triggers, turn.segments) == (None, None)
    for message in caplog.text, refusal(table(role, cell), "a.csv", columns={role: role}):
        assert "a.csv, line 4" in message
        assert cause in message
