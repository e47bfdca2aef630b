"""One chat in eleven forms."""

import json

import pytest

from emotrace.readers import read

EXACT = [
    *("chat.csv", "chat.semicolon-bom.csv", "chat.messages.jsonl", "chat.txt"),
    *("chat.whatsapp-android.txt", "chat.whatsapp-ios.txt"),
]
REWRAPPED = [
    *("chat.ediref.json", "chat.srt", "chat.teams.vtt", "chat.zoom.vtt", "chat.whisperx.json"),
]
VOICES = {"SPEAKER_01": "Noémie Varga", "SPEAKER_00": "Tobin", "SPEAKER_02": "Imelda Okoro"}


@pytest.mark.parametrize("name", EXACT + REWRAPPED)
def test_every_form_gives_the_same_turns(transcripts, name):
    expected = json.loads((transcripts / "expected.json").read_bytes())
    if name in REWRAPPED:
        expected = [turn | {"text": " ".join(turn["text"].split())} for turn in expected]
    (chat,) = read(transcripts / name)
    turns = [{"speaker": VOICES.get(t.speaker, t.speaker), "text": t.text} for t in chat.turns]
    assert turns == expected


@pytest.mark.parametrize("name", EXACT + REWRAPPED)
def test_standard_input_needs_no_flag(transcripts, pipe, name):
    (piped,) = pipe((transcripts / name).read_bytes())
    assert piped.turns == next(read(transcripts / name)).turns


@pytest.mark.parametrize("name", EXACT + REWRAPPED)
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-16", "\r\n"), ("utf-8-sig", "\r"), ("utf-8", "\n")]
)
def test_encodings_and_line_ends_change_nothing(transcripts, load, name, encoding, line_end):
    text = (transcripts / name).read_text("utf-8-sig")
    assert load(text.replace("\n", line_end).encode(encoding), name) == list(
        read(transcripts / name)
    )


@pytest.mark.parametrize(
    ("name", "time"),
    [
        ("chat.csv", "2026-03-18T14:02:07"),
        ("chat.srt", "00:00:00,000"),
        ("chat.teams.vtt", "00:00:03.120"),
        ("chat.whatsapp-android.txt", "18/03/2026, 14:02"),
        ("chat.whisperx.json", "0.0"),
        ("chat.txt", None),
    ],
)
def test_timestamps_are_kept_as_written(transcripts, name, time):
    assert next(read(transcripts / name)).turns[0].time == time


def test_the_id_is_the_files_own_or_else_its_stem(transcripts):
    assert next(read(transcripts / "chat.csv")).id == "c-48213"
    assert next(read(transcripts / "chat.teams.vtt")).id == "chat.teams"
