import pytest

from emotrace import AnalyzedTurn, EmotraceError, Turn, evaluate
from emotrace.learning.evaluation import scored
from emotrace.learning.labelled import Labelled


def evaluation_of(gold, found):
    turns = [
        Labelled("c", n, label, AnalyzedTurn("A", f"text {n}", answer, {answer: 0.5 + n / 100}, []))
        for n, (label, answer) in enumerate(zip(gold.split(), found.split(), strict=True))
    ]
    return scored(turns, [each.turn.scores for each in turns])


def test_the_scores_are_those_worked_out_by_hand():
    evaluation = evaluation_of("joy joy joy anger anger", "joy joy anger anger fear")
    assert evaluation.labels == {"joy": (1, 0.6667, 0.8, 3), "anger": (0.5, 0.5, 0.5, 2)}
    # Fear is not among the user's labels, so the macro F1 leaves it out. Chance agreement is 0.4.
    expected = {"macro_f1": 0.65, "weighted_f1": 0.68, "accuracy": 0.6, "kappa": 0.3333}
    assert evaluation.headline == expected
    assert evaluation.confusion["anger"] == {"joy": 0, "anger": 1, "fear": 1}
    assert [(each.turn, each.predicted) for each in evaluation.disagreements] == [
        (4, "fear"),
        (2, "anger"),
    ]


def test_agreement_on_a_single_label_is_a_number():
    assert evaluation_of("joy joy", "joy joy").kappa == 1


def test_unlabelled_and_empty_turns_are_not_scored():
    turns = [Turn("A", "Hello."), Turn("B", " ", emotion="joy"), Turn("A", "Yay!", emotion="Happy")]
    evaluation = evaluate([turns])
    assert (evaluation.turns, list(evaluation.labels)) == (1, ["joy"])
    assert "Left out 1 turn" in evaluation.notes[0]


def test_a_table_without_labels_is_refused():
    with pytest.raises(EmotraceError, match="no turn has a label"):
        evaluate([[("A", "Hello.")]])


def test_a_frame_is_scored_on_its_checked_and_corrected_rows():
    rows = [("Yay!", "joy", "joy", "yes"), ("Ugh", "anger", "joy", ""), ("Oh", "fear", "fear", "")]
    columns = ["text", "emotion", "predicted", "checked"]
    evaluation = evaluate(pytest.importorskip("pandas").DataFrame(rows, columns=columns))
    assert list(evaluation.labels) == ["joy", "anger"]
