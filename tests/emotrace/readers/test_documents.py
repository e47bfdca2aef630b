"""Transcripts as people type them: in Word, in Markdown, and as scripts."""

import pytest

CHAT = [("Ana Li", "Is it here?"), ("Ben", "Not yet"), ("Ana Li", "Oh no.")]


@pytest.mark.parametrize(
    ("top", "block"),
    [
        (["Interview 4", "Date: 18 March"], lambda who, text: [f"{who}: {text}"]),
        ([], lambda who, text: [f"{who}:\t{text}", ""]),
        (["Interview 4"], lambda who, text: [f"{who}\t{text}"]),
        (["Interview 4", ""], lambda who, text: [who, text, ""]),
        (["SUMMARY KEYWORDS", "cot, van, order"], lambda who, text: [f"{who}  00:03", text]),
        (["Sync", "Mar 18"], lambda who, text: ["0:0:1.5 --> 0:0:3.0", who, text]),
        ([], lambda who, text: [who, "00:03", text]),
        (["Interview 4", ("Speaker", "Text")], lambda who, text: [(who, text)]),
        (["Interview 4"], lambda who, text: [(who, text)]),
        ([], lambda who, text: [(f"{who}:", text)]),
        ([], lambda who, text: [("00:01:02", who, text)]),
        ([], lambda who, text: [(who, "[00:01]", text)]),
    ],
)
def test_word_transcripts_of_many_layouts_are_read(said, word, top, block):
    assert said(word(*top, *(each for turn in CHAT for each in block(*turn))), "a.docx") == CHAT


def test_tracked_changes_read_as_accepted(said, word):
    changed = "<w:del><w:r><w:t>sad</w:t></w:r></w:del><w:ins><w:r><w:t>glad</w:t></w:r></w:ins>"
    assert said(word("Ana:", changed, "Ben:", "Good")) == [("Ana", "glad"), ("Ben", "Good")]


@pytest.mark.parametrize(
    ("top", "block", "end"),
    [
        ("# Sync\n\n", "**{}:** {}  \n", "\n### **Transcription ended after 00:22:44**"),
        ("## Sync \\- Transcript\n", "### 00:01:04 {{#00:01:04}}\n\n**{}:** {}\n\n", ""),
        ("Attendees\nAna Li, Ben\nTranscript\n", "{}: {}\n", "Meeting ended after 00:03:10 👋"),
        ("# Sync\n", "![](a.png)\n\n**{}**   0:10\\\n{}\n\n", ""),
        ("# Sync\n", "## {}\n\n{}\n\n---\n", ""),
        ("", "- **[00:01] {}**: {}\n", ""),
        ("| Speaker | Text |\n|---|:--|\n", "| {} | {} |\n", ""),
    ],
)
def test_markdown_transcripts_are_read_without_their_markup(said, top, block, end):
    assert said(top + "".join(block.format(*turn) for turn in CHAT) + end, "a.md") == CHAT


def test_a_screenplay_gives_only_what_is_said(said):
    content = "INT. SHOP - DAY\n\nRain.\n\nANA (V.O.)\n(sadly)\nIt is\ngone.\n\nBEN\nNo!\n\nCUT TO:"
    assert said(content) == [("ANA", "It is gone."), ("BEN", "No!")]


@pytest.mark.parametrize(
    "lines",
    [
        ["Monday", "It rained.", "Tuesday", "Sun at last.", "Monday", "Rain again."],
        ["Good", "Great", "Good", "It broke in a week."],
        ["Cot\tIt broke.", "Pram\tLovely."],
    ],
)
def test_headings_and_short_reviews_are_not_speakers(said, lines):
    assert said("\n".join(lines)) == [(None, line) for line in lines]


def test_ass_subtitles_may_have_their_names_in_the_text(said):
    events = [
        ("Dialogue", 2, r"{\i1}Ben: No"),
        ("Comment", 1, "x"),
        ("Dialogue", 1, r"Ana: Hi\Nyou"),
    ]
    lines = (
        f"{kind}: 0,0:00:0{at}.00,0:00:09.00,Default,,0,0,0,,{text}" for kind, at, text in events
    )
    assert said("\n".join(["[Script Info]", "[Events]", *lines])) == [
        ("Ana", "Hi you"),
        ("Ben", "No"),
    ]


def test_ssa_is_read_and_an_event_whose_fields_have_slipped_is_refused(said, refusal):
    times = "0:00:01.00,0:00:02.00,Default,Ana"
    assert said(f"Dialogue: Marked=0,{times},0,0,0,,Hi", "a.ssa") == [("Ana", "Hi")]
    assert "cannot be read" in refusal(f"Dialogue: 0,{times},Well, no", "a.ass")
