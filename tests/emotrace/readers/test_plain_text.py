import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emotrace.conversation import Turn
from emotrace.errors import EmotraceError

PARAGRAPH = (
    "I had been waiting for the letter since March, and when it came I could hardly open it. "
    "My hands shook. Then I read the first line, and I laughed until the neighbours knocked."
)


@pytest.mark.parametrize(
    ("template", "time"),
    [
        ("{}: {}", None),
        ("{}:{}", None),
        ("{} : {}", None),
        ("**{}:** {}", None),
        ("{}:\n{}\n", None),
        ("[00:01:02] {}: {}", "00:01:02"),
        ("10:32 AM - {}: {}", "10:32 AM"),
        ("2026-03-18T14:02:07Z {}: {}", "2026-03-18T14:02:07Z"),
        ("{} (01:02): {}", "01:02"),
        ("{} [01:02]:\n{}", "01:02"),
        ("[14:02] <{}> {}", "14:02"),
        ("14:02:07 From {} to Everyone:\n\t{}", "14:02:07"),
        ("00:01:02\t{}:\t{}", "00:01:02"),
        ("{}  0:03\n{}\n", "0:03"),
        ("{} 0:03\n{}", "0:03"),
        ("[{}] 14:02:07\n{}\n", "14:02:07"),
        ("[10:32 AM] {}\n{}", "10:32 AM"),
    ],
)
def test_names_and_times_are_found_wherever_they_stand(load, template, time):
    chat = [("Ana", "See you at 10:30"), ("Ben", "Fine: bye")]
    (read,) = load("\n".join(template.format(*turn) for turn in chat))
    assert read.turns == [Turn(speaker, text, time) for speaker, text in chat]


@pytest.mark.parametrize(
    "names",
    [("user", "agent"), ("Speaker 1", "speaker_2 (guest)"), ("Dr. de Wit", "Q"), ("राज", "李明")],
)
def test_names_of_many_kinds_are_speakers(said, names):
    chat = [(name, "Hi") for name in names * 2]
    assert said("\n".join(f"{name}: Hi" for name, _ in chat)) == chat


@pytest.mark.parametrize(
    "line",
    [
        *("Note: soon", "Here is the thing: no", "https://a.org", "10:30 is fine: ok"),
        *("1. Go: now", "Back in Paris: bliss", "Oh man: no", "Price: $5"),
    ],
)
def test_a_colon_in_a_continuation_line_makes_no_speaker(said, line):
    assert said(f"Ana: Hi\n{line}\nBen: Bye") == [("Ana", f"Hi\n{line}"), ("Ben", "Bye")]


def test_of_the_lines_above_a_dialogue_only_speech_is_kept(said):
    assert said("Our call\nI was livid\n\nAna: Hi\nBen:\nAna: Well?") == [
        (None, "I was livid"),
        ("Ana", "Hi"),
        ("Ben", ""),
        ("Ana", "Well?"),
    ]


def test_the_details_above_a_dialogue_do_not_make_it_prose(said):
    assert said("Date: 18 March\nSubject: Cot\nAna: Hi\nBen: Bye") == [
        ("Ana", "Hi"),
        ("Ben", "Bye"),
    ]


def test_the_date_and_the_notices_of_teams_are_not_speech(said):
    date = "18 March 2026, 02:02pm"
    content = f"Sync\n{date}\nAna   0:03\nHi\nLi, Ben   0:09\nBye\nAna stopped transcription"
    assert said(content) == [("Ana", "Hi"), ("Li, Ben", "Bye")]


def test_otters_passages_are_joined_without_its_footer(said):
    content = "Ana  0:03\nHi.\n\nAna  0:09\n10:30 is fine.\n\nTranscribed by https://otter.ai\n"
    assert said(content) == [("Ana", "Hi. 10:30 is fine.")]


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_transcript_copied_from_youtube_is_timed_prose(load, gap):
    (talk,) = load(f"0:01{gap}I am\n0:04{gap}so glad.\n0:07{gap}Or not.")
    assert talk.turns == [Turn(None, "I am so glad.", "0:01"), Turn(None, "Or not.", "0:07")]


@pytest.mark.parametrize(
    "lines",
    [
        ["Note: this is awful."],
        ["I loved it.", "Note: it is heavy.", "Five stars."],
        ["Honestly: I loved it.", "It is heavy."],
        ["Pros: light", "Cons: dear", "Pros: cheap", "Cons: ugly"],
        ["Great product: it works", "Bad service: never again"],
        ["I sent a note, message, and a card", "No reply"],
        ["[sighs] Fine.", "{name} is missing."],
        ["See you at 10:30", "I will be late"],
        ["the food was cold and nobody came to say sorry", "never again", "lovely place."],
        ["The delivery was quick and the box was in one piece", "Would buy from them again."],
    ],
)
def test_prose_stays_prose_with_a_turn_a_line(said, lines):
    assert said("\n".join(lines)) == [(None, line) for line in lines]


@pytest.mark.parametrize("width", [40, 60, 72, 80, 100])
def test_hard_wrapped_paragraphs_are_one_turn_each(said, width):
    wrapped = textwrap.fill(PARAGRAPH, width)
    assert said(f"A title\n\n{wrapped}\n\n{wrapped}") == [
        (None, "A title"),
        *[(None, PARAGRAPH)] * 2,
    ]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Ana", "Ben Li"]),
            st.text("abé😊 :,.!?-<>[]/0").map(lambda text: f"ok {text}".strip()),
        ),
        min_size=1,
    ),
    st.sampled_from(["{}: {}", "[00:01] {}: {}", "1/2/26, 10:00 - {}: {}"]),
)
def test_any_written_dialogue_reads_back(said, chat, template):
    assert said("\n".join(template.format(*turn) for turn in chat)) == chat


PIECES = [
    *("Ana", "text", "sep=", "WEBVTT", "NOTE", "1", "0:01", "1/2/26, 10:00", " --> ", " - ", ": "),
    *("<v ", "**", "  ", *'\n\n\n\t,"[](){}<>-\u200e\x1c\x85'),
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from([None, "csv", "vtt", "whatsapp", "meeting", "dialogue", "prose"]),
)
def test_any_text_is_read_or_refused_by_name(load, text, format):
    try:
        assert load(text, format=format)
    except EmotraceError as error:
        assert "chat.txt" in str(error)


@pytest.mark.parametrize(
    "template", ["{} - {}", "[{}] {}", "<{}> {}", "{} [00:03] {}", "{}   0:10{}", "[09:01] {}:{}"]
)
def test_other_marks_than_a_colon_count_where_names_come_back(said, template):
    chat = [("Ana", "Hi"), ("Ben", "😊"), ("Ana", "...fine")]
    assert said("\n".join(template.format(*turn) for turn in chat)) == chat


def test_an_interviews_details_are_not_its_first_turns(said):
    content = "Interviewer: Ben Li\nDate: 3 May\n\nInterviewer: Well?\nAna: Awful."
    assert said(content) == [("Interviewer", "Well?"), ("Ana", "Awful.")]


@pytest.mark.parametrize("spelling", ["ANA", "ana", "Ana.", "Ａｎａ"])
def test_spellings_of_one_name_are_one_speaker(said, spelling):
    turns = said(f"Ana: a\nBen: b\n{spelling}: c\nAna: d")
    assert [name for name, _ in turns] == ["Ana", "Ben", "Ana", "Ana"]


@pytest.mark.parametrize(
    "name", ["Boy in the Cape", "Man on phone", "Second woman", "Unidentified speaker 2"]
)
def test_someone_who_is_only_described_may_speak_once(said, name):
    chat = [("Ana", "Hi"), (name, "Look out!"), ("Ben", "Oh")]
    assert said("\n".join(map(": ".join, chat))) == chat


def test_an_interviews_subject_is_a_speaker(said):
    chat = [("Interviewer", "Well?"), ("Subject", "Awful.")] * 2
    assert said("\n".join(map(": ".join, chat))) == chat
