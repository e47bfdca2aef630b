import csv

import pytest
from playwright.sync_api import expect

from emotrace import read
from emotrace.formulas import guarded
from emotrace.results import Analysis


def download(page, tmp_path):
    with page.expect_download() as started:
        page.locator("#download").click()
    started.value.save_as(tmp_path / "corrections.csv")
    with (tmp_path / "corrections.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


# Not in Firefox, whose downloads Playwright does not see.
def test_labels_download_with_their_context_and_checked_turns_marked(show, chat, tickets, tmp_path):
    page = show(chat, *tickets(1), at="#c=0")
    page.locator(".text").first.click()
    page.locator(".editor button", has_text="anger").click()
    press(page, "j c j j 2 2 j")  # confirm turn 1; label turn 4, and take that back
    page.locator(".editor input").fill(" Relieved")
    page.keyboard.press("Enter")
    rows = download(page, tmp_path)
    assert [(row["emotion"], row["predicted"], row["checked"]) for row in rows] == [
        ("anger", "neutral", "yes"),
        ("neutral", "neutral", "yes"),
        ("anger", "anger", ""),
        ("", "", ""),
        ("neutral", "neutral", ""),
        ("relieved", "joy", "yes"),
        ("joy", "joy", ""),
    ]


def test_awkward_text_reads_back_whole_and_is_no_formula(show, said, tmp_path):
    texts = ["=1+1", "\u200b@x", "－5", 'a, "b"; c', "two\nlines", "'Tis 😊", "x-1"]
    page = show(Analysis("+44", [said("Zoé", text) for text in texts], []))
    page.locator(".checklist button").click()
    assert [row["text"] for row in download(page, tmp_path)] == list(map(guarded, texts))
    (conversation,) = read(tmp_path / "corrections.csv")
    assert [turn.text for turn in conversation.turns] == texts


def test_confirming_the_rest_spares_corrections_and_can_be_undone(show, chat):
    page = show(chat)
    press(page, "j 2")
    page.locator(".checklist button").click()
    expect(page.locator(".tick")).to_have_text(["✓ corrected", *["✓ checked"] * 5])
    page.locator(".checklist button").click()
    expect(page.locator(".tick")).to_have_text(["✓ corrected"])


@pytest.mark.firefox_too
def test_labels_outlast_a_new_page_of_the_same_text_and_reach_no_other(show, chat):
    press(show(chat), "j 2")
    expect(show(Analysis("chat", chat.turns[1:], [])).locator("#download")).to_be_hidden()
    page = show(Analysis("chat", chat.turns, []), at="#view=turns&labels=corrected")
    expect(page.locator(".said")).to_have_text(["Where is my order?"])
    assert "order" not in page.evaluate("JSON.stringify(localStorage)")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("[aria-label=Help]").click()
    page.locator("#forget").click()
    expect(show(chat).locator("#download")).to_be_hidden()


def test_two_tabs_keep_each_others_labels(show, chat):
    page = show(chat)
    with page.context.new_page() as other:
        other.goto(page.url)
        press(other, "j 2")
        expect(page.locator(".tick")).to_have_count(1)
        press(page, "j j 2")
        expect(other.locator(".tick")).to_have_count(2)
