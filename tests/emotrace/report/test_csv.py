import csv
import io

import pytest

from emotrace.results import Analysis, AnalyzedTurn


def rows(output):
    return list(csv.DictReader(io.StringIO(output.removeprefix("\ufeff"), newline="")))


def test_the_header_follows_a_byte_order_mark(written, chat):
    assert written("csv", chat).startswith("\ufeffconversation,turn,speaker,time,text,emotion,")


def test_each_turn_is_a_row_with_its_spans_flip_and_scores(written, chat):
    table = rows(written("csv", chat, chat))
    assert [row["turn"] for row in table] == list("0123456") * 2
    assert table[5] == {
        "conversation": "chat",
        "turn": "5",
        "speaker": "Zoé",
        "time": "",
        "text": "I was cross, but thanks 😊",
        "emotion": "joy",
        "score": "0.9",
        "flip_from": "anger",
        "previous_turn": "2",
        "trigger_turns": "4 | 5",
        "trigger_scores": "0.8 | 0.6",
        "span_emotions": "anger | joy",
        "span_texts": "I was cross, | but thanks 😊",
        "score_neutral": "0.05",
        "score_joy": "0.9",
        "score_anger": "0.05",
        "flip_score": "1.0",
        "predicted": "joy",
        "checked": "",
        "other_columns": "",
    }


def test_ordinary_text_is_unchanged(written, said):
    text = 'He said "no",\r\nthen\tleft;\n2+2=4 👩‍👩‍👧'
    assert rows(written("csv", Analysis("c", [said("A", text)], [])))[0]["text"] == text


def test_an_empty_first_conversation_does_not_hide_the_scores(written, chat):
    empty = Analysis("empty", [AnalyzedTurn(None, "", None, {}, [])], [])
    table = rows(written("csv", empty, chat))
    assert [row["score_neutral"] for row in table[:2]] == ["", "0.9"]


@pytest.mark.parametrize("formula", ["=A1", "+A1", "-A1", "@A1", "\tA1", " \n=A1", "＝A1"])
def test_no_cell_is_a_formula(formula, written, everywhere):
    cells = [cell for row in rows(written("csv", everywhere(formula))) for cell in row.values()]
    from_users = [cell for cell in cells if "A1" in cell]
    assert len(from_users) == 17
    assert all(cell.startswith(f"'{formula}") for cell in from_users)


def test_no_other_column_is_lost_or_takes_the_place_of_ours(written, said):
    first, later = said("A", "Hi"), said("A", "Hi")
    first.columns, later.columns = {"score": "5", "agent": "=Bo"}, {"agent": "Al", "team": "é"}
    table = rows(written("csv", Analysis("a", [first], []), Analysis("b", [later], [])))
    assert (table[0]["score"], table[0]["input_score"], table[0]["agent"]) == ("0.9", "5", "'=Bo")
    assert (table[1]["agent"], table[1]["other_columns"]) == ("Al", '{"team": "é"}')
