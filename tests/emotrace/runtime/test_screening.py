import json
import shutil
from dataclasses import asdict, replace

import pytest

from emotrace import Analyzer, EmotraceError
from emotrace.command import main
from emotrace.runtime import bundle

GLAD, FURIOUS = "I love this, thank you so much!", "This is outrageous, I am furious!"
RUSSIAN = "Это просто ужасно!"
SPANISH = [
    ("Ana", "ok"),
    ("Ben", "😊"),
    ("Ana", "Estoy muy enojada, mi pedido no ha llegado todavía."),
    ("Ben", ""),
    ("Ana", "¿Por qué nadie me responde?"),
]


def with_languages(folder, languages):
    shutil.copytree(bundle.DEFAULT, folder)
    manifest = replace(Analyzer().bundle.manifest, languages=languages)
    (folder / bundle.MANIFEST).write_text(json.dumps(asdict(manifest)))
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return with_languages(tmp_path_factory.mktemp("bundle") / "model", ["en", "hi"])


@pytest.fixture(scope="module")
def analyzer(folder):
    return Analyzer(folder)


def test_a_conversation_in_another_language_is_left_unread(analyzer):
    result = analyzer.analyze(SPANISH)
    assert [(turn.speaker, turn.text) for turn in result.turns] == SPANISH
    assert not any(turn.emotion or turn.scores or turn.spans for turn in result.turns)
    assert (result.flips, result.unreadable_turns) == ([], 4)


def test_a_turn_in_an_unknown_script_is_passed_over_like_an_empty_one(analyzer):
    result, blank = (
        analyzer.analyze([("Ana", GLAD), ("Ana", text), ("Ben", "gracias"), ("Ana", FURIOUS)])
        for text in (RUSSIAN, "")
    )
    assert [turn.scores for turn in result.turns] == [turn.scores for turn in blank.turns]
    assert [bool(turn.emotion) for turn in result.turns] == [True, False, True, True]
    assert result.flips == blank.flips != []
    assert result.unreadable_turns == 1


def test_given_emotions_and_their_flips_are_kept(analyzer):
    whole = analyzer.analyze(SPANISH, emotions=["joy", None, None, None, "anger"])
    assert [turn.emotion for turn in whole.turns] == ["joy", None, None, None, "anger"]
    assert [(flip.previous_turn, flip.turn, flip.triggers) for flip in whole.flips] == [(0, 4, [])]
    one = analyzer.analyze([("Ana", GLAD), ("Ana", RUSSIAN)], emotions=["joy", "anger"])
    assert (one.turns[1].emotion, one.turns[1].scores, one.turns[1].spans) == ("anger", {}, [])
    assert [flip.to_emotion for flip in one.flips] == ["anger"]


def test_live_follows_analyze_as_the_verdict_changes(analyzer):
    turns = [*SPANISH, ("Ben", GLAD), ("Ben", RUSSIAN), ("Ben", FURIOUS), ("Ben", GLAD)]
    live, verdicts = analyzer.live(), []
    for count, turn in enumerate(turns, 1):
        update, whole = live.add(*turn), analyzer.analyze(turns[:count])
        assert [t.emotion for t in live.analysis.turns] == [t.emotion for t in whole.turns]
        assert [f.turn for f in live.analysis.flips] == [f.turn for f in whole.flips]
        assert live.analysis.unreadable_turns == whole.unreadable_turns
        assert update.turn is live.analysis.turns[-1]
        verdicts.append(bool(whole.turns[0].emotion))
    assert (verdicts[0], verdicts[4], verdicts[-1]) == (True, False, True)


def test_a_conversation_is_judged_whole_across_batches(analyzer):
    long = [("Ana", "123")] * 300 + SPANISH
    results = analyzer.analyze_many([[GLAD], long, [GLAD]])
    assert [any(t.emotion for t in each.turns) for each in results] == [True, False, True]


def test_a_bundle_that_names_no_languages_reads_everything(tmp_path):
    result = Analyzer(with_languages(tmp_path / "model", [])).analyze(SPANISH)
    assert result.turns[2].emotion
    assert not result.unreadable_turns


def test_languages_that_cannot_be_detected_are_refused(tmp_path):
    with pytest.raises(EmotraceError, match="languages"):
        Analyzer(with_languages(tmp_path / "model", ["es"]))


@pytest.mark.parametrize("format", ["table", "jsonl", "csv", "html"])
@pytest.mark.parametrize("given", [[], ["--given-emotions"]])
def test_the_command_says_so_once(folder, tmp_path, capsys, format, given):
    rows = [f"{n},Ana,{RUSSIAN},{emotion}" for n in (1, 2) for emotion in ("joy", "anger")]
    (tmp_path / "chats.csv").write_text(
        "\n".join(["conversation,speaker,text,emotion", *rows]), "utf-8"
    )
    arguments = [str(tmp_path / "chats.csv"), "--model", str(folder), "--format", format, *given]
    assert main(["analyze", *arguments]) == 0
    out, err = capsys.readouterr()
    assert "ужасно" in out
    assert err.count("unread") == err.count("4 turns of 2 conversations") == 1


def test_the_command_is_silent_when_all_was_read(folder, capsys):
    assert main(["analyze", "--text", GLAD, "--model", str(folder)]) == 0
    assert not capsys.readouterr().err
