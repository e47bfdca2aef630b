import itertools
import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotrace import Analyzer, EmotraceError, read
from emotrace.runtime import bundle

EXAMPLES = Path(__file__).parents[2] / "examples"
GLAD, FURIOUS = "I love this, thank you so much!", "This is outrageous, I am furious!"
FAMILY = "👨‍👩‍👧"


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer()


@pytest.fixture(scope="module")
def chats():
    return list(read(EXAMPLES / "samples" / "labelled.csv"))


def leaves(value):
    """Every number and string of a result, so that scores can be compared within a tolerance."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in leaves(item)]
    return leaves(value.to_dict()) if hasattr(value, "to_dict") else [value]


def assert_agree(actual, expected):
    assert leaves(actual) == pytest.approx(leaves(expected), abs=0.001)


def assert_covers(text, spans):
    position = 0
    for span in spans:
        assert span.text == text[span.start : span.end] == span.text.strip() != ""
        assert span.start >= position
        assert not text[position : span.start].strip()
        assert span.start == 0 or text[span.start - 1].isspace()
        position = span.end
    assert not spans or not text[position:].strip()
    assert all(a.emotion != b.emotion for a, b in itertools.pairwise(spans))


@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"))
        | st.sampled_from([GLAD, FURIOUS, FAMILY, "👍🏽", "é", " but ", " ", "\n", "\u00a0"])
    ).map("".join)
)
def test_spans_are_ordered_slices_that_cut_no_word(analyzer, text):
    assert_covers(text, analyzer.segment(text))


def test_a_sentence_with_two_feelings_is_split_between_them(analyzer):
    spans = analyzer.segment("I got the job, but I'm scared of moving.")
    assert [(span.text, span.emotion) for span in spans] == [
        ("I got the job,", "joy"),
        ("but I'm scared of moving.", "fear"),
    ]


def test_a_long_text_is_read_to_its_end(analyzer):
    text = "The train leaves at nine. " * 2000 + "I am terrified of what comes next."
    spans = analyzer.segment(text)
    assert_covers(text, spans)
    assert spans[-1].emotion == "fear"


def test_a_word_longer_than_a_window_is_one_span(analyzer):
    assert [span.text for span in analyzer.segment("a-" * 500)] == ["a-" * 500]


def test_results_do_not_depend_on_the_batch(analyzer, chats):
    assert_agree(list(analyzer.analyze_many(chats)), [analyzer.analyze(chat) for chat in chats])


def test_live_agrees_with_analyze_across_many_batches(analyzer, chats):
    turns = [(turn.speaker, turn.text) for chat in chats for turn in chat.turns]
    turns.insert(5, ("Agent", ""))
    live = analyzer.live("conversation")
    updates = [live.add(*turn) for turn in turns]
    whole = analyzer.analyze(turns)
    assert_agree(live.analysis, whole)
    assert [update.turn for update in updates] == live.analysis.turns
    assert [update.flip for update in updates if update.flip] == live.analysis.flips != []


def test_an_empty_turn_keeps_its_place_and_causes_no_flip(analyzer):
    result = analyzer.analyze(
        [("Ana", GLAD), ("Ana", " "), ("Ana", GLAD), ("Ana", ""), ("Ana", FURIOUS)]
    )
    assert [turn.emotion for turn in result.turns] == ["joy", None, "joy", None, "anger"]
    (flip,) = result.flips
    assert (flip.previous_turn, flip.turn) == (2, 4)
    assert {trigger.turn for trigger in flip.triggers} <= {0, 2, 4}


def test_prose_has_no_flips_and_no_context(analyzer):
    result = analyzer.analyze([GLAD, FURIOUS])
    assert not result.flips
    assert_agree(result.turns[1], analyzer.analyze([FURIOUS]).turns[0])


def test_only_changes_that_score_high_enough_are_flips(chats):
    def scores(threshold):
        analyzer = Analyzer()
        analyzer.bundle.manifest = replace(analyzer.bundle.manifest, flip_threshold=threshold)
        return [flip.score for chat in analyzer.analyze_many(chats) for flip in chat.flips]

    changes = scores(0.0)
    assert min(changes) < 0.5 < max(changes)
    assert scores(0.5) == [score for score in changes if score >= 0.5]


def test_a_trigger_is_found_behind_backchannels(analyzer):
    turns = [
        ("Ana", "Any word from the bank?"),
        ("Ben", "They turned down our loan and closed the account."),
        ("Ana", "Mm-hmm."),
        ("Ben", "Yeah."),
        ("Ana", "How dare they!"),
    ]
    (flip,) = analyzer.analyze(turns, emotions=[*["neutral"] * 4, "anger"]).flips
    assert {trigger.turn for trigger in flip.triggers} - {4} == {1}


def test_hindi_is_read_in_either_script_with_offsets_into_the_text(analyzer):
    text = "मुझे नौकरी मिल गई, but I'm scared of moving"
    spans = [(text[span.start : span.end], span.emotion) for span in analyzer.segment(text)]
    assert spans == [("मुझे नौकरी मिल गई,", "joy"), ("but I'm scared of moving", "fear")]


def test_a_long_run_of_one_feeling_does_not_colour_what_follows(analyzer):
    last = "Then my dog died and I can't stop crying."
    spans = analyzer.segment("I am so happy today. " * 400 + last)
    assert [span.emotion for span in spans] == ["joy", "sadness"]
    assert spans[-1].text == last


def test_given_emotions_decide_the_flips_whatever_their_label_set(analyzer):
    turns = [("Ana", GLAD), ("Ben", "It was cancelled."), ("Ana", GLAD)]
    (flip,) = analyzer.analyze(turns, emotions=["Happy", None, "Fed up"]).flips
    assert (flip.from_emotion, flip.to_emotion) == ("joy", "fed up")
    assert flip.triggers
    with pytest.raises(EmotraceError, match="1 emotions for 3 turns"):
        analyzer.analyze(turns, emotions=["joy"])


def test_a_files_own_labels_are_used_only_when_asked(analyzer, chats):
    bare = [(turn.speaker, turn.text) for turn in chats[0].turns]
    assert analyzer.analyze(chats[0]).turns == analyzer.analyze(bare).turns
    results = analyzer.analyze_many(chats, given_emotions=True)
    assert [t.emotion for r in results for t in r.turns] == [
        t.emotion for c in chats for t in c.turns
    ]


def test_a_whole_file_passed_to_analyze_points_to_analyze_many(analyzer):
    with pytest.raises(EmotraceError, match="analyze_many"):
        analyzer.analyze(read(EXAMPLES / "chat.txt"))


def test_analyze_many_is_lazy(analyzer):
    endless = ([("Ana", f"Message {number}")] for number in itertools.count())
    assert [result.id for result in itertools.islice(analyzer.analyze_many(endless), 2)] == [
        "0",
        "1",
    ]


def test_an_analyzer_pickles_without_its_weights(analyzer):
    packed = pickle.dumps(analyzer)
    assert len(packed) < 500
    assert pickle.loads(packed).segment(GLAD) == analyzer.segment(GLAD)


def test_the_bundled_model_is_small():
    assert sum(path.stat().st_size for path in bundle.DEFAULT.iterdir()) <= 50_000_000


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("encoder.onnx", lambda content: content[:-9], "encoder.onnx: damaged"),
        ("manifest.json", lambda content: content[:-9], "manifest.json: damaged"),
        ("manifest.json", lambda content: content.replace(b'"joy",', b""), "labels do not fit"),
        ("manifest.json", lambda _: json.dumps({"format_version": 9}).encode(), "format version 9"),
    ],
)
def test_a_damaged_or_unknown_bundle_is_refused(name, damage, message, tmp_path):
    folder = shutil.copytree(bundle.DEFAULT, tmp_path / "model")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(EmotraceError, match=message):
        Analyzer(folder)
