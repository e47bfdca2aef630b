"""The page, in real browsers. Every test runs in Chromium, and those marked in Firefox too."""

import io
import shutil
from contextlib import ExitStack
from functools import cache
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from emotrace.report import html
from emotrace.results import Analysis, Flip, Trigger

_PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
# Starting processes is most of what these tests would cost.
_FEW_PROCESSES = {"fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}


def pytest_generate_tests(metafunc):
    if "show" in metafunc.fixturenames:
        is_marked = metafunc.definition.get_closest_marker("firefox_too")
        metafunc.parametrize("browser", list(_PROGRAMS) if is_marked else ["chromium"])


@pytest.fixture(scope="package")
def page_in():
    """Gives a browser's one page, starting the browser when it is first asked for."""
    expect.set_options(timeout=20_000)

    @cache
    def page_in(browser):
        path = next(filter(None, map(shutil.which, _PROGRAMS[browser])), None)
        if path is None:
            pytest.skip(f"{browser} is not on PATH")
        if browser == "chromium":
            started = driver.chromium.launch(executable_path=path, args=["--disable-gpu"])
        else:  # this channel drives a stock Firefox, through WebDriver BiDi
            started = driver.firefox.launch(
                executable_path=path, channel="moz-firefox", firefox_user_prefs=_FEW_PROCESSES
            )
        stack.callback(started.close)
        return started.new_context().new_page()

    with sync_playwright() as driver, ExitStack() as stack:
        yield page_in


@pytest.fixture
def show(browser, page_in, tmp_path):
    """Opens a report, and fails the test if it logs an error or asks for anything else."""
    page, path, events = page_in(browser), tmp_path / "report.html", []
    visits = count()

    def record(event):
        events.append(getattr(event, "url", event))

    def show(*analyses, by=None, source=None, size=(1200, 800), at=""):
        stream = io.StringIO()
        html.write(analyses, stream, by)
        path.write_text(source or stream.getvalue(), encoding="utf-8")
        if page.viewport_size != (viewport := {"width": size[0], "height": size[1]}):
            page.set_viewport_size(viewport)
        page.goto(f"{path.as_uri()}?{next(visits)}{at}")  # a new query reloads in the same process
        return page

    watched = ("console", "pageerror", "request")
    for name in watched:
        page.on(name, record)
    yield show
    for name in watched:
        page.remove_listener(name, record)
    page.evaluate("localStorage.clear()")
    assert [event for event in events if not str(event).startswith(path.as_uri())] == []


@pytest.fixture
def tickets(said):
    """So many chats, in which a later one is angrier, and agents take turns."""

    def ticket(number, total):
        turns = [
            said("Customer", f"Where is parcel {number}?"),
            said("Agent", "Refunds take ten days."),
            said("Customer", "That's too slow!", "anger"),
        ]
        turns[2].scores["anger"] = 0.5 + 0.4 * number / total
        for turn in turns:
            turn.columns = {"agent": ["Tobin", "Imelda"][number % 2], "email": "kept@example.org"}
        flip = Flip(2, 0, "Customer", "neutral", "anger", [Trigger(1, 0.9)])
        return Analysis(f"ticket {number}", turns, [flip])

    return lambda total: [ticket(number, total) for number in range(total)]
