"""Write the pages of results, their plots and the README's scores."""

import argparse
from pathlib import Path

from benchmarks.tables import pages, plots
from benchmarks.tables.runs import Results


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.tables", description=__doc__)
    parser.add_argument("--results", type=Path, default="results", help="the recorded runs")
    parser.add_argument("--docs", type=Path, default="docs", help="gets the pages and plots/")
    parser.add_argument("--readme", type=Path, default="README.md", help="gets its two tables")
    options = parser.parse_args(arguments)
    if not options.results.is_dir():
        parser.error(f"{options.results}: no such folder")

    results = Results(options.results)
    plots.save_all(results, options.docs / "plots")
    for name in pages.PAGES:
        (options.docs / name).write_text(pages.page(name, results), "utf-8")
    if options.readme.exists():
        readme = options.readme.read_text("utf-8")
        options.readme.write_text(pages.with_scores(readme, results), "utf-8")
    for run in results.stale:
        print(f"Left out {run.task}/{run.name}: its bundle is not that of outside/bundled.json")
    print(f"Wrote {', '.join(pages.PAGES)} in {options.docs}")


if __name__ == "__main__":
    main()
