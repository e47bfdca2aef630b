import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emotrace.corpora.replies import TAG_NAMES, Example, Rejection, normalise, parse

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def item(sentence, *parts):
    tagged = "".join(f"<{tag}-Start>{text}<{tag}-End>" for tag, text in parts)
    return f"Sentence: {sentence}\nEmotions: {tagged}\n"


def stretches(example):
    return [(emotion, example.text[start:end]) for start, end, emotion in example.segments]


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("I CAN'T go, and he won’t!", "i cannot go and he will not"),
        ("They'd've said it's Ana's.", "they would have said it is anas"),
        ("A year-long wait—'til 6:30... ugh", "a yearlong wait til 630 ugh"),
        (" ?! 😀 ", ""),
    ],
)
def test_normalising_lowers_expands_and_strips(text, spelling):
    assert normalise(text) == spelling


def test_a_sentence_keeps_its_case_and_marks_go_with_the_earlier_segment():
    text = "We won 😀, but I'm sore."
    [example] = parse(item(text, ("Happy", " we won"), ("Sad", ", but I am sore")))
    assert example.text == text
    assert stretches(example) == [("joy", "We won 😀,"), ("sadness", "but I'm sore.")]


def test_chatter_numbering_and_markdown_are_passed_over():
    reply = (
        "Sure! Each sentence: tagged.\r\n\r\n"
        " 10. **Sentence:** Yay!\r\n\r\n- **Emotion**: <joy-start>Yay!<Happy-End> (short)\r\nBye."
    )
    assert list(parse(reply)) == [Example("Yay!", ((0, 4, "joy"),))]


@pytest.mark.parametrize(
    ("tagged", "rule"),
    [
        ("Sad, then angry", Rejection.BROKEN_TAGS),
        ("<Sad-Start>I'm off now<Sad-End><Angry-Start>", Rejection.BROKEN_TAGS),
        ("<Sad-Start>I'm off now<Angry-End>", Rejection.BROKEN_TAGS),
        ("<Sad-Start>I'm <Angry-Start>off<Angry-End> now<Sad-End>", Rejection.BROKEN_TAGS),
        ("<Hopeful-Start>I'm off now<Hopeful-End>", Rejection.UNKNOWN_EMOTION),
        ("<Sad-Start>I'm off<Sad-End><Sad-Start>now<Sad-End>", Rejection.REPEATED_EMOTION),
        ("<Sad-Start>I'm off now<Sad-End><Angry-Start>!<Angry-End>", Rejection.EMPTY_SEGMENT),
        ("<Sad-Start>I'm off<Sad-End> now", Rejection.WORDS_DIFFER),
        ("<Sad-Start>I'm of<Sad-End><Angry-Start>f now<Angry-End>", Rejection.WORDS_DIFFER),
        ("<Sad-Start>I<Sad-End><Angry-Start>am off now<Angry-End>", Rejection.WORDS_DIFFER),
    ],
)
def test_a_faulty_example_is_rejected_by_its_rule(tagged, rule):
    assert list(parse(f"Sentence: I'm off now\nEmotions: {tagged}")) == [rule]


def test_a_lone_line_does_not_spoil_its_neighbours():
    whole = item("Yay", ("Happy", "Yay"))
    outcomes = list(parse(f"Sentence: Cut\n{whole}Emotions: stray\nSentence: Cut"))
    missing = Rejection.MISSING_LINE
    assert outcomes == [missing, *parse(whole), missing, missing]


words = st.sampled_from(["I'm", "can’t", "Ana's", "café", "well-off", "6:30", "İyi", "so", "X"])
marks = st.sampled_from(["", ",", "...", "?!", " —", " 😀"])
clauses = st.builds(lambda ws, mark: " ".join(ws) + mark, st.lists(words, min_size=1), marks)
labelled = st.dictionaries(st.sampled_from(list(TAG_NAMES)), clauses, min_size=1)


def render(parts):
    return item(" ".join(parts.values()), *((TAG_NAMES[e], text) for e, text in parts.items()))


@quick
@given(st.lists(labelled, max_size=3))
def test_well_formed_examples_read_back_exactly(examples):
    outcomes = parse("".join(map(render, examples)))
    assert list(map(stretches, outcomes)) == [list(parts.items()) for parts in examples]


@quick
@given(labelled, st.data())
def test_a_damaged_reply_is_rejected_or_still_covers_its_words(parts, data):
    reply = render(parts)
    at = data.draw(st.integers(0, len(reply)))
    damaged = reply[:at] + data.draw(st.text(max_size=3)) + reply[at + 1 :]
    for outcome in parse(damaged):
        if isinstance(outcome, Example):
            texts = [text for _, text in stretches(outcome)]
            assert all(text[0].isalnum() and text == text.strip() for text in texts)
            assert " ".join(map(normalise, texts)) == normalise(outcome.text)


@quick
@given(st.text() | clauses)
def test_normalising_twice_changes_nothing_more(text):
    assert normalise(normalise(text)) == normalise(text)


def test_the_real_replies_are_all_counted_and_spelt_as_in_the_corpus():
    folder = Path(os.environ.get("EMOTRACE_DATA", "")) / "segmentation"
    if not all((folder / name).exists() for name in ("final_data.json", "raw_data_new.txt")):
        pytest.skip("needs the segmentation corpus in EMOTRACE_DATA")
    entries = json.loads((folder / "final_data.json").read_text("utf-8")).values()
    corpus = {entry["full sentence"] for entry in entries}
    raw = (folder / "raw_data_new.txt").read_text("utf-8")
    outcomes = list(parse(raw))
    parsed = {normalise(outcome.text) for outcome in outcomes if isinstance(outcome, Example)}
    assert len(outcomes) == raw.count("Sentence:")
    assert set(map(normalise, corpus)) == corpus
    assert len(parsed & corpus) == 362
