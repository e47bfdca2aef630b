import json
import random
from pathlib import Path

import numpy as np
import pytest

from emotrace import (
    AnalyzedTurn,
    Analyzer,
    Conversation,
    EmotraceError,
    Turn,
    adapt,
    evaluate,
    read,
)
from emotrace.learning.adaptation import learn
from emotrace.learning.labelled import Labelled, Labels

SUPPORT = Path(__file__).parents[3] / "examples" / "support.csv"
OWN = {"anger": "upset", "sadness": "upset", "fear": "upset", "joy": "pleased"}


def relabelled(label_of):
    return [
        Conversation(each.id, [turn._replace(emotion=label_of(turn)) for turn in each.turns])
        for each in read(SUPPORT)
    ]


def own_label(turn):
    return OWN.get(turn.emotion, "calm")


def invented(rows):
    """From (conversation, label, vector), for a model that always answers neutral."""
    turns = []
    for number, (conversation, label, vector) in enumerate(rows):
        turn = AnalyzedTurn("A", str(number), "neutral", {"neutral": 0.6, "anger": 0.4}, [])
        turn.vector = np.array(vector, dtype=float)
        turns.append(Labelled(str(conversation), number, label, turn))
    return Labels(turns, 0, [])


@pytest.fixture(scope="module")
def adapted(tmp_path_factory):
    adaptation, folder = adapt(relabelled(own_label)), tmp_path_factory.mktemp("adapted")
    adaptation.save(folder)
    return adaptation, folder


def test_an_own_label_set_reaches_turns_spans_and_flips(adapted):
    adaptation, folder = adapted
    assert adaptation.after.accuracy > 0.75
    analyzer = Analyzer(folder)
    assert analyzer.labels == ["calm", "pleased", "upset"]
    analyses = list(analyzer.analyze_many(read(SUPPORT)))
    turns = [turn for each in analyses for turn in each.turns]
    assert {span.emotion for turn in turns for span in turn.spans} == set(analyzer.labels)
    assert all(sum(turn.scores.values()) == pytest.approx(1, abs=1e-3) for turn in turns)
    flips = [flip for each in analyses for flip in each.flips]
    assert flips and all(flip.triggers for flip in flips)
    spans = analyzer.segment("I was absolutely furious this morning, but now I am so happy!")
    assert [span.emotion for span in spans] == ["upset", "pleased"]


def test_the_saved_bundle_is_the_one_that_was_fitted(adapted):
    adaptation, folder = adapted
    chat = next(read(SUPPORT))
    old, new = Analyzer().analyze(chat).turns, Analyzer(folder).analyze(chat).turns
    scores = [np.array([list(turn.scores.values()) for turn in turns]) for turns in (old, new)]
    expected = adaptation.adapter.scores(scores[0], np.array([turn.vector for turn in old]))
    assert scores[1] == pytest.approx(expected, abs=0.01)


def test_an_adapted_bundle_can_be_adapted_again(adapted, tmp_path):
    labelled = relabelled(lambda turn: "bad" if own_label(turn) == "upset" else "fine")
    adapt(labelled, adapted[1]).save(tmp_path)
    assert evaluate(labelled, tmp_path).accuracy > 0.8
    assert len(json.loads((tmp_path / "manifest.json").read_text())["about"]["adapted"]) == 2


def test_the_bundles_own_labels_leave_its_spans_as_they_were(tmp_path):
    labelled = relabelled(lambda turn: "fear" if turn.speaker == "Agent" else "neutral")
    adapt(labelled).save(tmp_path)
    text = "I was absolutely furious this morning, but now I am so happy!"
    old, new = Analyzer(), Analyzer(tmp_path)
    assert (new.labels, new.segment(text)) == (old.labels, old.segment(text))


def test_random_labels_give_no_model(tmp_path):
    choice = random.Random(0).choice
    turns = [(n // 5, choice("abc"), [random.Random(n).random(), 1]) for n in range(600)]
    with pytest.raises(EmotraceError, match="no model was written"):
        learn(invented(turns)).save(tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_labels_that_the_model_already_gets_right_give_no_model():
    labelled = [
        [Turn(turn.speaker, turn.text, emotion=turn.emotion) for turn in analysis.turns]
        for analysis in Analyzer().analyze_many(list(read(SUPPORT))[:10])
    ]
    adaptation = adapt(labelled)
    assert adaptation.before.accuracy == 1
    assert adaptation.objection


def test_remembering_a_conversation_earns_no_score():
    """Each conversation has a vector of its own, which says nothing of any other."""
    turns = [(n, ["neutral", "anger"][n % 2], np.eye(10)[n]) for n in range(10) for _ in range(30)]
    assert learn(invented(turns)).after.kappa <= 0


def test_a_single_interview_is_held_out_in_stretches():
    turns = [(0, ["neutral", "anger"][n % 2], [n % 2, 1]) for n in range(60)]
    adaptation = learn(invented(turns))
    assert (adaptation.held_out, adaptation.after.accuracy) == ("stretch of turns", 1)


def test_a_mistyped_label_is_left_out_and_named():
    turns = [(n // 4, ["neutral", "anger"][n % 2], [n % 2, 1]) for n in range(40)]
    adaptation = learn(invented([*turns, (0, "angr", [1, 1])]))
    assert adaptation.labels == ["neutral", "anger"]
    assert "angr" in adaptation.notes[0]


@pytest.mark.parametrize("labels", [["neutral", "anger"] * 9, ["anger"] * 50])
def test_too_little_to_learn_from_is_refused(labels):
    with pytest.raises(EmotraceError, match="at least 20 labelled turns and two different"):
        learn(invented([(n, label, [n, 1]) for n, label in enumerate(labels)]))


def test_corrections_alone_are_refused():
    turns = invented([(n, ["neutral", "anger"][n % 2], [n % 2, 1]) for n in range(40)]).turns
    with pytest.raises(EmotraceError, match="Mark the turns that it got right"):
        learn(Labels([each._replace(is_correction=True) for each in turns], 100, []))


def test_a_bundle_of_the_first_release_can_be_adapted(tmp_path):
    released = Path(__file__).parents[1] / "training" / "format1" / "bundle"
    labelled = [[Turn("A", "yes", emotion="agrees"), Turn("B", "no!", emotion="objects")]] * 15
    adapt(labelled, released).save(tmp_path)
    assert evaluate(labelled, tmp_path).accuracy == 1
