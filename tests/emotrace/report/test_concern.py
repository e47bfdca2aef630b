import csv
import io
import json

import pytest

from emotrace.report import write
from emotrace.report.concern import Concern, concerns, highest, negative_flips, recoveries
from emotrace.report.groups import compare
from emotrace.results import Analysis, AnalyzedTurn, Flip


def output(format, *analyses, **options):
    write(iter(analyses), format, stream := io.StringIO(newline=""), **options)
    return stream.getvalue().removeprefix("\ufeff")


def test_each_speaker_has_a_beginning_an_end_and_a_worst_turn(chat):
    zoe, ben = concerns(chat)
    assert zoe == Concern("chat", "Zoé", 3, 0.3333, "neutral", "joy", 2, [1])
    assert (ben.turns, ben.concern, ben.triggers) == (4, 0.05, [])


def test_a_chat_that_is_angry_throughout_comes_first(said):
    moods = {"fine": "joy joy joy", "soured": "joy neutral anger", "bad": "anger anger anger"}
    analyses = [
        Analysis(name, [said("A", "…", emotion) for emotion in mood.split()], [])
        for name, mood in moods.items()
    ]
    fine, soured, bad = (highest(each).concern for each in analyses)
    assert fine < soured < bad


@pytest.mark.parametrize("apology", ["I'm so sorry.", "Maaf kijiye.", "मुझे माफ़ कीजिए।"])
def test_an_apology_is_neither_distress_nor_a_negative_flip(said, apology):
    turns = [said("A", "Hello"), said("A", apology, "sadness"), said("A", "Done.")]
    flips = [Flip(1, 0, "A", "neutral", "sadness", []), Flip(2, 1, "A", "sadness", "neutral", [])]
    analysis = Analysis("c", turns, flips)
    assert (concerns(analysis)[0].concern, negative_flips(analysis)) == (0.05, [])
    assert not recoveries(analysis)
    turns[1].text = "I'm heartbroken."
    assert concerns(analysis)[0].concern == 0.35
    assert (negative_flips(analysis), recoveries(analysis)) == (flips[:1], flips[1:])


@pytest.mark.parametrize(
    ("scores", "concern"),
    [({"calm": 0.25, "frustrated": 0.75}, 0.75), ({"a": 0.25, "b": 0.75}, None), ({}, None)],
)
def test_other_label_sets_and_unread_turns(scores, concern):
    turn = AnalyzedTurn("A", "…", max(scores, key=scores.get, default=None), scores, [])
    analysis = Analysis("c", [turn, AnalyzedTurn("A", "Hola", None, {}, [])], [])
    assert concerns(analysis)[0][2:4] == (2, concern)
    assert "(none)" in output("table", analysis, per="conversation", by="agent")


def test_a_given_emotion_outweighs_the_models(said):
    turn = said("A", "Fine.")
    turn.emotion, turn.is_given = "anger", True
    assert concerns(Analysis("c", [turn], []))[0].concern == 1


def test_a_row_for_each_speaker_quotes_the_worst_turn_and_its_trigger(chat):
    chat.turns[1].columns, chat.turns[4].columns = {"agent": "Ben"}, {"agent": "Bea"}
    text = output("csv", chat, per="conversation")
    assert text.startswith("conversation,speaker,turns,concern,")
    zoe, _ = csv.DictReader(io.StringIO(text))
    assert (zoe["worst_text"], zoe["trigger_texts"]) == ("This is outrageous!", "It was cancelled.")
    assert zoe["agent"] == "Ben | Bea"
    assert json.loads(output("json", chat, per="conversation"))[0]["trigger_turns"] == [1]


def test_groups_ignore_case_and_keep_conversations_without_a_value(said, chat):
    def served_by(agent, column="agent"):
        turns = [said("A", "Hi"), said("B", "Hi")]
        turns[1].columns = {column: agent}
        return Analysis(agent, turns, [])

    groups = compare([served_by("Priya"), chat, served_by("priya ", "Agent")], "agent")
    assert groups == [("", [1], 7, 0.3333, 1, 1), ("Priya", [0, 2], 4, 0.05, 0, 0)]


@pytest.mark.parametrize("format", ["table", "csv", "jsonl"])
def test_summaries_pass_on_no_escape_codes(format, everywhere):
    analysis = everywhere(text := "a\x1b[2J\u202e")
    for turn in analysis.turns:
        turn.columns, turn.emotion, turn.scores = {text: text}, "anger", {"anger": 1}
    assert not {"\x1b", "\u202e"} & set(output(format, analysis, per="conversation", by=text))
