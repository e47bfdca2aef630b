import re

import pytest
from rich.cells import cell_len

from emotrace.results import Analysis, AnalyzedTurn

CHAT = """\
chat: 7 turns, 2 speakers, 3 flips
0  Zoé  neutral  90%  Where is my order?
1  Ben  neutral  90%  It was cancelled.
2  Zoé  anger    90%  This is outrageous!
                      ↳ flip: neutral → anger (100%), triggered by turn 1
3  Ben
4  Ben  neutral  90%  It ships today.
5  Zoé  joy      90%  [anger] I was cross,
                      [joy] but thanks 😊
                      ↳ flip: anger → joy (100%), triggered by turn 4 and this turn
6  Ben  joy      90%  Lovely.
                      ↳ flip: neutral → joy (100%), no trigger found
"""


def test_turns_spans_and_flips_read_without_colour(written, chat):
    assert written("table", chat) == CHAT


def test_a_terminal_gets_the_same_view_in_colour(written, chat):
    coloured = written("table", chat, columns=100)
    assert re.search(r"\x1b\[38;5;\d+mThis is outrageous!", coloured)
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured).split() == CHAT.split()


@pytest.mark.parametrize(("name", "value"), [("NO_COLOR", "1"), ("TERM", "dumb")])
def test_the_environment_can_turn_colour_off(name, value, written, chat, monkeypatch):
    monkeypatch.setenv(name, value)
    assert written("table", chat, columns=100) == CHAT


def test_prose_has_no_speaker_column(written, said):
    prose = Analysis("note", [said(None, "What a day!", "joy")], [])
    assert written("table", prose) == "note: 1 turn\n0  joy  90%  What a day!\n"


def test_a_users_own_emotion_is_shown_without_a_score(written, said):
    turn = said("Ana", "Hm.", time="9:41 pm")
    turn.emotion = "doubtful"
    assert "0  9:41 pm  Ana  doubtful  Hm." in written("table", Analysis("own", [turn], []))


@pytest.mark.parametrize("columns", [50, 80, 100])
@pytest.mark.parametrize("text", ["xyz zy " * 60, "x" * 400, "注文はどこ" * 50, "😊 z\tx\n" * 30])
def test_text_wraps_to_the_window_and_is_all_there(columns, text, written, said, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    output = written("table", Analysis("c", [said("名前" * 40, text)], []), columns=columns)
    assert max(map(cell_len, output.splitlines())) <= columns
    assert "".join(output.split()).endswith("".join(text.split()))


def test_markup_stays_literal(written, everywhere):
    output = written("table", everywhere("[red]:smile:[/]"), columns=200)
    assert output.count("[red]:smile:[/]") == 14


def test_a_flip_shows_its_score(written, chat):
    chat.flips[0].score = 0.62
    assert "neutral → anger (62%)" in written("table", chat)


def test_a_turn_that_was_not_read_says_so(written):
    analysis = Analysis("c", [AnalyzedTurn("Ana", "¿Dónde está?", None, {}, [])], [])
    assert "0  Ana  (unread)  ¿Dónde está?" in written("table", analysis)
