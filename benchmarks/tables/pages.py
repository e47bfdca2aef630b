"""The text of docs/results.md, and the README's part of it."""

import re
from pathlib import Path

import jinja2

from benchmarks.tables import plots, rows
from benchmarks.tables.markdown import table
from benchmarks.tables.runs import Results

_SCORES = re.compile(r"(?<=<!-- scores -->).*?(?=<!-- /scores -->)", re.DOTALL)
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent), undefined=jinja2.StrictUndefined
)
_TEMPLATES.filters["table"] = table


def _render(template: str, results: Results) -> str:
    available = plots.available(results)

    def plot(name: str, description: str) -> str:
        return f"![{description}](plots/{name}.png)" if name in available else ""

    text = _TEMPLATES.get_template(template).render(results=results, rows=rows, plot=plot)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def results_page(results: Results) -> str:
    return _render("results.md.jinja", results)


def with_scores(readme: str, results: Results) -> str:
    """Put the headline table between the README's markers, if it has them."""
    return _SCORES.sub(lambda _: f"\n\n{_render('headline.md.jinja', results)}\n", readme)
