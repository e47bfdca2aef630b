import numpy as np
import pytest
from playwright.sync_api import expect

from emotrace.report.triggers import trigger_groups
from emotrace.results import Analysis


def names(page):
    return page.locator("tbody th").all_text_contents()


def link(page, text):
    return page.locator("a", has_text=text)


def test_next_follows_the_order_of_concern_with_the_title_in_view(show, tickets):
    chats = tickets(12)
    chats[3], chats[10] = chats[10], chats[3]
    page = show(*chats, size=(1200, 300))
    assert names(page) == [f"ticket {number}" for number in range(11, 1, -1)]
    link(page, "ticket 11").click()
    page.keyboard.press("]")
    page.locator("#next").click()
    expect(page.locator("h1")).to_have_text("ticket 10")
    expect(page.locator("h1")).to_be_in_viewport(ratio=1)


@pytest.mark.firefox_too
def test_going_back_returns_to_the_row_with_the_focus(show, tickets):
    page = show(*tickets(320), at="#view=conversations&sort=id")
    page.locator("tbody th a").nth(299).click()
    page.evaluate("history.back()")
    expect(page.locator(":focus")).to_have_text("ticket 299")
    expect(page.locator(":focus")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("n")  # to the first of the list's next page
    page.locator("#back").click()
    expect(page.locator(":focus")).to_have_text("ticket 300")
    expect(page.locator(":focus")).to_be_in_viewport()


@pytest.mark.firefox_too
def test_a_search_finds_turns_in_closed_conversations(show, tickets, chat):
    chat.turns[3].text = "Cafe\u0301"  # as macOS stores it
    page = show(*tickets(3), chat, at="#view=turns&q=café")
    expect(page.locator("h1")).to_contain_text("1 turn ")
    page.keyboard.press("/")
    page.locator(":focus").fill('SLOW "that’s too"')
    expect(page.locator("h1")).to_contain_text("3 turns")
    page.locator("#search").fill("1? parcel")
    expect(page.locator(".hit")).to_have_text(["parcel", "1?"])
    page.locator("tbody a").click()
    expect(page.locator(".selected .hit")).to_have_text(["parcel", "1?"])


def test_filters_combine_and_lists_sort(show, tickets, chat):
    page = show(*tickets(11), chat, at="#view=turns")
    page.locator("#filter-emotion").select_option("anger")
    expect(page.locator("h1")).to_have_text("12 turns")
    page.locator("#filter-speaker").select_option("Zoé")
    assert names(page) == ["chat · 2"]
    link(page, "Conversations").click()
    assert names(page) == ["chat"]
    link(page, "Clear").click()
    page.locator("#sort-id").click()
    page.keyboard.press("Enter")
    assert names(page)[:3] == ["ticket 10", "ticket 9", "ticket 8"]


def test_a_count_in_the_summary_links_to_what_it_counts(show, tickets, chat):
    page = show(*tickets(5), chat, by="agent")
    groups = page.locator(".groups tbody th").all_text_contents()
    assert sorted(groups) == ["(none)", "Imelda", "Tobin"]
    for selector, found in [
        (".tiles a:has-text('negative flips')", "6 turns"),
        (".tiles a:has-text('recoveries')", "1 turn"),
        (".groups tr:has-text('Tobin') td a", "3 conversations"),
        (".speakers li:has-text('Zoé') a:has-text('anger')", "1 turn"),
        (".commonest a", "6 turns"),
    ]:
        page.locator(selector).first.click()
        expect(page.locator("h1")).to_have_text(found)
        page.go_back()


def test_a_trigger_groups_example_opens_at_its_flip(show, tickets):
    chats = tickets(20)
    for chat in chats:
        for turn, vector in zip(chat.turns, np.eye(3, dtype=np.float32), strict=True):
            turn.vector = vector
    (group,) = trigger_groups(chats).negative
    page = show(*chats)
    expect(page.locator(".negative li")).to_contain_text(f"100%{group.flips} flips after 20 such")
    page.locator(".negative a").first.click()
    expect(page.locator(".trigger .text")).to_have_text("Refunds take ten days.")


def test_many_conversations_are_drawn_a_page_at_a_time(show, tickets):
    page = show(*tickets(620), at="#view=conversations&sort=id&page=3")
    assert names(page) == [f"ticket {number}" for number in range(600, 620)]


def test_nothing_to_show_and_a_mistyped_address_break_nothing(show):
    expect(show().locator("h1")).to_have_text("0 conversations")
    empty = Analysis("empty", [], [])
    page = show(empty, empty, at="#view=conversations&c=length&page=9&sort=x")
    page.locator("tbody a").first.click()
    expect(page.locator("h1")).to_have_text("empty")
