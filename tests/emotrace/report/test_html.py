"""The page, in a real browser."""

import shutil

import pytest

from emotrace.report.html import fragment
from emotrace.results import Analysis, Flip, Trigger

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

MARKUP = "</title></script>\"'><img src=x onerror=alert(1)>{{ 7 * 7 }}&amp;"


@pytest.fixture(scope="module")
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser.new_page(offline=True)
        browser.close()


@pytest.fixture
def show(page, written, tmp_path):
    """Opens a report, and fails the test if it logs an error or asks for anything else."""
    path = tmp_path / "report.html"
    events = []

    def record(event):
        events.append(getattr(event, "url", event))

    def show(*analyses, html=None, width=1200):
        path.write_text(html or written("html", *analyses), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(path.as_uri())
        return page

    watched = ("console", "pageerror", "request")
    for name in watched:
        page.on(name, record)
    yield show
    for name in watched:
        page.remove_listener(name, record)
    assert events == [path.as_uri()]


def numbers(page, role):
    return [int(number) for number in page.locator(f".turn.{role} > .number").all_text_contents()]


def test_the_transcript_has_every_turn_with_emotions_named_in_words(show, chat):
    page = show(chat)
    assert page.locator(".text").all_text_contents() == [turn.text for turn in chat.turns]
    emotions = [turn.emotion for turn in chat.turns if turn.emotion]
    assert page.locator(".about .chip bdi").all_text_contents() == emotions
    labels = "marks => marks.map(mark => getComputedStyle(mark, '::after').content)"
    assert page.locator(".turn").nth(5).locator("mark").evaluate_all(labels) == ['"anger"', '"joy"']


def test_a_flip_lights_its_own_triggers_until_it_is_clicked_again(show, chat):
    page = show(chat)
    for flip, triggers in zip(page.locator(".flip").all(), [[1], [4, 5], []], strict=True):
        flip.click()
        assert numbers(page, "trigger") == triggers
        assert page.locator(".quote .words").all_text_contents() == [
            chat.turns[number].text for number in triggers
        ]
    page.locator(".flip").first.click()
    expect(page.locator(".badge")).to_have_text(["Trigger 90%"])
    page.locator(".flip").first.click()
    expect(page.locator(".trigger, .selected, .badge, .ring")).to_have_count(0)


def test_the_timeline_has_a_lane_for_each_speaker_and_leads_to_turns(show, chat):
    page = show(chat)
    assert page.locator(".lane h3").all_text_contents() == ["Zoé", "Ben"]
    lane = page.locator(".lane").first
    assert lane.locator(".tracks > bdi").all_text_contents() == ["joy", "neutral", "anger"]
    track = page.locator(".track").last
    track.click(position={"x": track.bounding_box()["width"] * 4.5 / 7, "y": 10})
    assert numbers(page, "selected") == [4]


def test_the_keyboard_reaches_the_timeline_and_the_flips(show, chat):
    page = show(chat)
    for keys, selected in [
        ("Tab ArrowRight ArrowRight", [2]),
        ("Escape", []),
        ("Tab Tab Tab Enter Enter", [5]),
        ("Tab ArrowDown", [6]),
        ("ArrowUp ArrowUp", [2]),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert numbers(page, "selected") == selected
    expect(page.locator(":focus")).to_have_attribute("aria-pressed", "true")


def test_prose_has_no_timeline(show, said):
    page = show(Analysis("note", [said(None, "What a day!", "joy")] * 2, []))
    expect(page.locator(".text")).to_have_count(2)
    expect(page.locator(".timeline, .flips")).to_have_count(0)


def test_many_conversations_open_with_a_summary_that_links_to_each(show, chat):
    soured = Analysis("soured", chat.turns[:3], chat.flips[:1])
    page = show(chat, soured)
    expect(page.locator("h1:visible")).to_have_text("2 conversations")
    page.locator(".declines").get_by_role("link").click()
    expect(page.locator("h1:visible")).to_have_text("soured")
    page.locator(".flip:visible").click()
    expect(page.locator(".trigger:visible")).to_contain_text("It was cancelled.")
    page.go_back()
    expect(page.locator("h1:visible")).to_have_text("2 conversations")


def test_markup_stays_text(show, everywhere):
    page = show(everywhere(MARKUP), everywhere(MARKUP))
    page.locator(".index a").first.click()
    page.locator(".flip:visible").click()
    for part in ("h1:visible", ".words", ".lane h3", ".speaker", ".index a", ".chip bdi"):
        expect(page.locator(part).first).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_the_page_follows_the_light_or_dark_setting(show, chat):
    page = show(chat)
    for scheme, background in [("dark", "rgb(15, 17, 22)"), ("light", "rgb(244, 245, 247)")]:
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", background)


def test_long_words_and_many_labels_fit_a_phone(show, said, everywhere):
    labelled = Analysis("labelled", [said("A", "Hi", f"label {n}") for n in range(30)], [])
    page = show(everywhere("w" * 200), labelled, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.evaluate("location.hash = 'conversation-0'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_last_flip_of_5000_turns_is_one_click_away(show, said):
    turns = [said("AB"[number % 2], f"Turn {number}") for number in range(5000)]
    flips = [Flip(n, n - 2, "A", "joy", "neutral", [Trigger(n - 1, 1)]) for n in range(8, 5000, 10)]
    page = show(Analysis("long", turns, flips))
    page.evaluate("document.querySelector('[data-step=\"-1\"]').click()")
    assert numbers(page, "trigger") == [4997]
    expect(page.locator(".selected")).to_be_in_viewport()


def test_notebook_fragments_leave_each_other_and_their_host_alone(show, chat, everywhere):
    page = show(html=f"<meta charset=utf-8>{fragment(chat)}{fragment(everywhere(MARKUP))}")
    first, second = (frame.content_frame for frame in page.locator("iframe").all())
    first.locator(".flip").first.press("Enter")
    expect(first.locator(".trigger")).to_have_count(1)
    expect(second.locator("h1")).to_have_text(MARKUP)
    expect(second.locator(".trigger")).to_have_count(0)
    expect(page.locator("style, script, img, [id]")).to_have_count(0)
