"""What holds in every view: safety, privacy, colours and fit."""

import pytest
from playwright.sync_api import expect

from emotrace.report.html import fragment
from emotrace.results import Analysis

MARKUP = "</title></script><!--\"'><img src=x onerror=alert(1)>{{ 7 * 7 }}&amp;"
VIEWS = ("", "view=conversations", "view=turns", "c=0&t=1")
OVERFLOWING = """[...document.querySelectorAll("main :is(.card, th, td, li, .chip)")]
    .filter(each => each.getBoundingClientRect().right > innerWidth
        || each.matches(".card") && each.scrollWidth > each.clientWidth)
    .map(each => each.className || each.tagName)"""


def visit(page, view):
    page.evaluate("view => { location.hash = view }", view)  # popstate fires at once


@pytest.fixture
def grouped(everywhere):
    def grouped(text):
        analysis = everywhere(text)
        analysis.turns[0].columns = {text: text}
        return analysis

    return grouped


@pytest.mark.firefox_too
def test_markup_stays_text(show, grouped):
    page = show(grouped(MARKUP), grouped(MARKUP), by=MARKUP)
    parts = (
        ".groups tbody th",
        "tbody th",
        "tr:first-child .said",
        "h1, .quote .words, .lane h3, .speaker",
    )
    for view, part in zip(VIEWS, parts, strict=True):
        visit(page, view)
        assert set(page.locator(part).all_text_contents()) == {MARKUP}
        expect(page.locator("img")).to_have_count(0)


def test_control_characters_have_stand_ins_in_every_field(show, grouped):
    page = show(grouped("a\x1b\u202e\ud800"), by="a\x1b\u202e\ud800")
    expect(page.locator(".text").first).to_have_text("a␛\u2060�")
    content = page.content()
    assert "\\u001b" not in content
    assert "\u202e" not in content


def test_the_inputs_other_columns_stay_out_of_the_page(written, tickets):
    page = written("html", *tickets(2))
    assert "Refunds take ten days." in page
    assert "kept@example.org" not in page


@pytest.mark.parametrize(("media", "width"), [("screen", 360), ("screen", 820), ("print", 718)])
def test_long_words_and_many_labels_fit_a_phone_and_a4(show, said, grouped, media, width):
    labelled = Analysis("labelled", [said("A", "Hi", f"label {n}") for n in range(30)], [])
    page = show(grouped("w" * 200), labelled, by="w" * 200, size=(width, 800))
    page.emulate_media(media=media)
    overflowing = {}
    for view in VIEWS:
        visit(page, view)
        overflowing[view] = page.evaluate(OVERFLOWING)
    page.emulate_media(media="null")
    assert overflowing == {view: [] for view in VIEWS}


def test_the_page_follows_the_dark_setting_except_on_paper(show, chat):
    page = show(chat)
    for media, scheme, background, ink in [
        ("print", "dark", "255, 255, 255", "26, 30, 38"),
        ("screen", "dark", "15, 17, 22", "232, 234, 240"),
        ("null", "light", "244, 245, 247", "26, 30, 38"),
    ]:
        page.emulate_media(media=media, color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", f"rgb({background})")
        expect(page.locator("body")).to_have_css("color", f"rgb({ink})")


def test_notebook_fragments_work_and_leave_each_other_and_their_host_alone(show, chat, everywhere):
    page = show(source=f"<meta charset=utf-8>{fragment(chat)}{fragment(everywhere(MARKUP))}")
    first, second = (frame.content_frame for frame in page.locator("iframe").all())
    expect(second.locator("h1")).to_have_text(MARKUP)
    assert page.evaluate("document.activeElement.tagName") == "BODY"
    first.locator("#tab-Turns").click()
    first.locator("tbody a").nth(2).click()
    expect(first.locator(".trigger")).to_have_count(1)
    expect(second.locator(".trigger")).to_have_count(0)
    first.locator(".editor button").first.click()
    with page.expect_download():
        first.locator("#download").click()
    expect(page.locator("style, script, img, [id]")).to_have_count(0)
