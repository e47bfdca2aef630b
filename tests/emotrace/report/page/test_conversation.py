import re

import pytest
from playwright.sync_api import expect

from emotrace.results import Analysis, AnalyzedTurn, Flip, Trigger


def numbers(page, role):
    return [int(number) for number in page.locator(f".turn.{role} > .number").all_text_contents()]


def is_uncovered(locator):
    """Whether its top and its bottom are both on the screen, with nothing over them."""
    return locator.evaluate("""element => {
        const { left, width, top, bottom } = element.getBoundingClientRect();
        const found = y => document.elementFromPoint(left + width / 2, y);
        return [top + 2, bottom - 2].every(y => element.contains(found(y)));
    }""")


@pytest.fixture
def meeting(said):
    """So many turns. A guest speaks once, and the host flips with a trigger 12 turns back."""

    def meeting(count):
        turns = [said(f"Guest {n}" if n % 2 == 0 else "Host", f"Turn {n}") for n in range(count)]
        flips = [
            Flip(n, n - 2, "Host", "joy", "neutral", [Trigger(n - 12, 0.6), Trigger(n - 1, 0.9)])
            for n in range(19, count, 20)
        ]
        return Analysis("meeting", turns, flips)

    return meeting


def test_the_transcript_has_every_turn_with_emotions_named_in_words(show, chat):
    chat.turns.append(AnalyzedTurn("Ben", "これは何ですか", None, {}, []))
    page = show(chat)
    assert page.locator(".text").all_text_contents() == [turn.text for turn in chat.turns]
    verdicts = page.locator(".turn .verdict").all_text_contents()
    assert verdicts[2:4] == ["anger 90%", "empty turn"]
    assert verdicts[-1] == "the model cannot read this language"
    labels = "marks => marks.map(mark => getComputedStyle(mark, '::after').content)"
    assert page.locator(".turn").nth(5).locator("mark").evaluate_all(labels) == ['"anger"', '"joy"']


def test_a_flip_shows_its_score_and_lights_its_triggers_until_it_is_clicked_again(show, chat):
    chat.flips[0].score = 0.71
    page = show(chat)
    for flip, triggers in zip(page.locator(".flip").all(), [[1], [4, 5], []], strict=True):
        flip.click()
        assert numbers(page, "trigger") == triggers
        assert page.locator(".quote .words").all_text_contents() == [
            chat.turns[number].text for number in triggers
        ]
    page.locator(".flip").first.click()
    expect(page.locator(".selected .flip")).to_contain_text("Flip 71% neutral → anger")
    expect(page.locator(".badge")).to_have_text(["Trigger 90%"])
    page.locator(".flip").first.click()
    expect(page.locator(".trigger, .selected, .badge, .ring")).to_have_count(0)


def test_a_change_that_is_no_flip_says_why(show, said):
    turns = [said("Ana", "Fine."), said("Ana", "Fine!", "anger")]
    turns[1].scores = {"neutral": 0.44, "anger": 0.48}
    page = show(Analysis("chat", turns, []))
    page.locator(".no-flip").click()
    assert page.locator(".why li").all_text_contents() == [
        "Turn 0: neutral 90%, anger 5%",
        "This turn: anger 48%, neutral 44% (nearly tied)",
    ]


@pytest.mark.firefox_too
def test_the_address_opens_at_the_selected_flip(show, meeting):
    page = show(meeting(200))
    page.keyboard.press("[")
    page.keyboard.press("[")
    expect(page).to_have_url(re.compile("t=179"))
    page = show(meeting(200), at=page.evaluate("location.hash"))
    assert numbers(page, "trigger") == [167, 178]
    assert is_uncovered(page.locator(".selected"))


@pytest.mark.firefox_too
@pytest.mark.parametrize("size", [(390, 700), (1366, 650)])
def test_the_next_flip_its_quotes_and_its_button_stay_in_view(show, meeting, size):
    page = show(meeting(200), size=size)
    button = page.locator("[aria-label='Next flip']")
    place = button.bounding_box()
    for _ in range(10):  # the pointer stays where it is
        page.mouse.click(place["x"] + 9, place["y"] + 9)
    assert numbers(page, "selected") == [199]
    for part in (button, page.locator(".selected"), page.locator(".flips li:has(.quotes)")):
        assert is_uncovered(part)


@pytest.mark.firefox_too
def test_a_long_timeline_puts_main_speakers_first_and_zooms_to_single_turns(show, meeting):
    page = show(meeting(400))
    assert page.locator(".lane h3").all_text_contents()[:2] == ["Host", "Guest 0"]
    expect(page.locator(".more")).to_have_text("Show 195 more speakers")
    for _ in range(3):
        page.locator("[aria-label='Zoom in']").click()
    page.locator(".timeline input").fill("300")
    expect(page.locator(".timeline > header")).to_contain_text("turns 300 to 319")
    track = page.locator(".track").first
    at = {"x": track.bounding_box()["width"] * 7.5 / 20, "y": 10}
    track.hover(position=at)
    expect(page.locator(".tip .words")).to_have_text("Turn 307")
    track.click(position=at)
    assert numbers(page, "selected") == [307]


def test_a_lane_puts_negative_emotions_lowest(show, chat):
    lane = show(chat).locator(".lane").first
    assert lane.locator(".tracks > bdi").all_text_contents() == ["joy", "neutral", "anger"]


def test_a_few_keys_reach_any_lane_and_the_flips_however_many_speak(show, meeting):
    page = show(meeting(400))
    page.locator("[aria-label='Zoom in']").focus()
    for keys, selected in [
        ("Tab ArrowRight ArrowRight", [3]),
        ("ArrowDown " * 8, [14]),
        ("Escape", []),
        ("Tab Tab Tab Enter Enter", [39]),
        ("Tab ArrowDown", [59]),
        ("j j k", [60]),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert numbers(page, "selected") == selected


def test_the_last_flip_of_5000_turns_is_one_key_away(show, meeting):
    page = show(meeting(5000))
    page.keyboard.press("[")
    assert numbers(page, "selected") == [4999]
    assert is_uncovered(page.locator(".selected"))


def test_prose_has_no_timeline(show, said):
    page = show(Analysis("note", [said(None, "What a day!", "joy"), said(None, "Rain.")], []))
    expect(page.locator(".text")).to_have_count(2)
    expect(page.locator(".timeline, .flips, .no-flip")).to_have_count(0)


def test_escape_closes_the_help_and_keeps_the_selection(show, chat):
    page = show(chat, at="#t=2")
    page.locator("[aria-label=Help]").click()
    page.keyboard.press("Escape")
    expect(page.locator("#help")).to_be_hidden()
    assert numbers(page, "selected") == [2]
