"""The page in Chromium: how long until it shows its summary, and then a search's results."""

import shutil
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.speed.features import analysed
from benchmarks.speed.timing import Setup, Timing
from emotrace import report

_REPEATS = 3
_ONCE_SHOWN = """async ([selector, query]) => {
  const started = query ? performance.now() : 0;
  if (query) {
    const box = document.getElementById("search");
    box.value = query;
    box.dispatchEvent(new Event("input"));
  }
  while (!document.querySelector(selector)) {
    if (performance.now() - started > 120000) throw new Error(`${selector} never appeared`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return (performance.now() - started) / 1000;
}"""


def measure(setup: Setup) -> Iterator[Timing]:
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or sys.exit("timing the page needs chromium on PATH")
    path = setup.folder / "page.html"
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        for size, analyses in analysed(setup):
            with path.open("w", encoding="utf-8", newline="") as stream:
                report.write(analyses, "html", stream)
            loads, searches = [], []
            for _ in range(_REPEATS):
                with browser.new_page() as page:
                    page.goto(path.as_uri(), timeout=120_000)
                    loads.append(page.evaluate(_ONCE_SHOWN, ["main h1", ""]))
                    searches.append(page.evaluate(_ONCE_SHOWN, [".hit", "you"]))
            yield Timing("load", size, median(loads))
            yield Timing("search", size, median(searches))
