import pytest


def cues(*texts):
    timing = "00:00:01,000 --> 00:00:02,000"
    return "".join(f"{number}\n{timing}\n{text}\n\n" for number, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    "content",
    [
        cues("Ana: Hi", "Ana: you", "Ben: 42"),
        cues("Ana: Hi", "Ana: you", "Ben: 42").replace("\n\n", "\n"),
        cues("[Ana]: Hi", "[Ana]: you", "[Ben]: 42"),
        cues("Ana: Hi", "you", "Ben:\n42"),
        cues("- Ana: Hi you\n- Ben: 42"),
        cues("{\\an8}<i>Ana: Hi</i>", '<font color="red">you</font>', "", "Ben: 42"),
        cues("<v.loud Ana>Hi\nyou</v> <v Ben>42"),
        cues("Ana\nHi", "Ana\nyou", "Ben\n42"),
        "WEBVTT - Call\nKind: captions\n\nNOTE a\nb\n\nSTYLE\n::cue {}\n\n"
        "0:0:0.0 --> 0:0:1.5 align:start\n<v Ana>Hi&nbsp;you\n\nNOTE c\n\n"
        "last\n00:02.000 --> 00:03.000\n<v Ben>42",
    ],
)
def test_speakers_are_found_and_their_cues_joined(said, content):
    assert said(content) == [("Ana", "Hi you"), ("Ben", "42")]


def test_any_display_name_counts_when_every_cue_has_one(said):
    assert said(cues("ana's iPhone: Hi", "Li, Ben (he/him): Bye")) == [
        ("ana's iPhone", "Hi"),
        ("Li, Ben (he/him)", "Bye"),
    ]


def test_cues_without_speakers_become_sentences(said):
    content = cues("Remember: 1 < 2", "&amp; I <3 R&D.", "- Why\n- Because")
    assert said(content) == [
        (None, "Remember: 1 < 2 & I <3 R&D."),
        (None, "Why"),
        (None, "Because"),
    ]


def test_unpunctuated_captions_do_not_become_one_turn(said):
    assert len(said(cues(*["and so on and so forth"] * 50))) == 5


def test_rolling_captions_are_not_repeated(said):
    content = cues(" \nso<00:00:01.200><c> glad</c>", "so glad\n ", "so glad\nto<0:01.5><c> go</c>")
    assert said(content) == [(None, "so glad to go")]


@pytest.mark.parametrize(
    "content", ["0:00:01.000,0:00:02.000\nHi.", "[00:01.000 --> 00:02.000]  Hi."]
)
def test_sbv_and_whispers_printed_lines_are_read(said, content):
    assert said(content) == [(None, "Hi.")]


@pytest.mark.parametrize("cue", ["2\n00:00:03,000 -> 00:00:04,000", "2\nBye", "\n00:0x --> 00:04"])
def test_a_broken_cue_is_refused_with_its_line(refusal, cue):
    assert "line 6: this should be a timing" in refusal(cues("Hi") + cue + "\nBye")
