import pytest

from emotrace.conversation import Turn

STAMPS = [
    "3/18/26, 2:02\u202fPM",
    "18.03.26, 14:02:07",
    "18/3/2026, 2:02\xa0p.\xa0m.",
    "2026-03-18 14 h 02",
    "18/03/2026 à 14:02",
    "18.3.2026 klo 14.02",
    "18-03-2026 14:02",
    "2026/3/18 下午2:02",
    "2026. 3. 18. 오후 2:02",
    "18/03/26, 2:02 in the afternoon",
    "١٨/٣/٢٠٢٦، ٢:٠٢ م",
    "14:02, 18/03/2026",
]


@pytest.mark.parametrize("stamp", STAMPS)
@pytest.mark.parametrize("template", ["{} - Ana: Hi: you", "[{}] Ana: Hi: you"])
def test_any_locale_is_read(load, stamp, template):
    assert load(template.format(stamp))[0].turns == [Turn("Ana", "Hi: you", stamp)]


@pytest.mark.parametrize(
    "entry",
    [
        "Ben left",
        'Ben changed the group name from "a" to "Re: cot"',
        "Ben: <Medien ausgeschlossen>",
        "Ben: <Multimedia omitido>",
        "Ben: IMG-20260318-WA0001.jpg (file attached)",
        "Ben: This message was deleted",
        "Ben: \u200eBild weggelassen",
        "Ben: \u200e<attached: 00000012-PHOTO.jpg>",
        "Ben: Bill.pdf • \u200e2 pages \u200edocument omitted",
    ],
)
def test_notices_media_and_deleted_lines_are_left_out(said, entry):
    assert said(f"[1/2/26, 10:00] {entry}\n[1/2/26, 10:01] Ana: Hi") == [("Ana", "Hi")]


@pytest.mark.parametrize(
    ("entry", "speaker", "text"),
    [
        ("Ana: Hi <This message was edited>", "Ana", "Hi"),
        ("Ana: Hi\nyou \u200e<Se editó este mensaje.>", "Ana", "Hi\nyou"),
        ("Ana: <Media omitted>\nOur cot!", "Ana", "Our cot!"),
        ("Ana: Our cot! \u200eimage omitted", "Ana", "Our cot!"),
        ("Ana: <medical emergency>", "Ana", "<medical emergency>"),
        ("Ana: This message was deleted by mistake", "Ana", "This message was deleted by mistake"),
        ("Ana:\xa0None", "Ana", "None"),
        ("~\u202fAna: Hi", "Ana", "Hi"),
        ("\u202a+44 7700 900123\u202c: Hi", "+44 7700 900123", "Hi"),
        ("Ana: Look\n\n1/2/26, 9:00 - Ben: No", "Ana", "Look\n\n1/2/26, 9:00 - Ben: No"),
    ],
)
def test_what_people_wrote_is_kept(said, entry, speaker, text):
    assert said(f"[1/2/26, 10:00:00] {entry}") == [(speaker, text)]


def test_an_export_of_notices_alone_is_refused(refusal):
    assert "no turns" in refusal("1/2/26, 10:00 - Messages and calls are end-to-end encrypted.")


@pytest.mark.parametrize(
    "notice",
    [
        "Ana hat die Gruppe verlassen",
        "Kit added Jo",
        "Ana hat „Re: cot“ erstellt",
        "You were added",
    ],
)
def test_androids_notices_are_known_by_their_words_or_by_whom_they_name(said, notice):
    top = "1/2/26, 10:00 - Nachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.\n"
    content = (
        f"1/2/26, 10:00 - Ana: Hi\n1/2/26, 10:01 - {notice}\n1/2/26, 10:02 - Ravi plumber: Bye"
    )
    assert said(top + content) == [("Ana", "Hi"), ("Ravi plumber", "Bye")]


@pytest.mark.parametrize(
    "line",
    ["This is outrageous", "Ana is so rude", "I lost my security code", "Mum said: come home"],
)
def test_any_other_line_with_no_sender_is_kept(said, line):
    content = f"1/2/26, 10:00 - Ana: Hi\n1/2/26, 10:01 - {line}\n1/2/26, 10:02 - Ana: Bye"
    assert said(content) == [("Ana", "Hi"), (None, line), ("Ana", "Bye")]


def test_a_direction_mark_before_speech_does_not_hide_it(said):
    assert said("[1/2/26, 10:00:00] Ana: \u200eOh no, I'm sad.") == [("Ana", "Oh no, I'm sad.")]
