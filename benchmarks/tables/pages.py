"""The text of the pages of results, and of the README's blocks."""

import re
from pathlib import Path

import jinja2

from benchmarks.tables import differences, outside, plots, rows
from benchmarks.tables.markdown import table
from benchmarks.tables.runs import Results

PAGES = ("results.md", "outside.md", "tables.md")

_BLOCK = re.compile(r"<!-- (outside|scores) -->.*?<!-- /\1 -->", re.DOTALL)
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.filters["table"] = table
_TEMPLATES.globals |= {"rows": rows, "outside": outside, "differences": differences}


def page(name: str, results: Results) -> str:
    available = plots.available(results)

    def plot(name: str, description: str) -> str:
        return f"![{description}](plots/{name}.png)" if name in available else ""

    text = _TEMPLATES.get_template(f"{name}.jinja").render(results=results, plot=plot)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def with_scores(readme: str, results: Results) -> str:
    """Fill each block whose markers the README has."""

    def block(match: re.Match[str]) -> str:
        name = match[1]
        return f"<!-- {name} -->\n\n{page(f'readme-{name}.md', results)}\n<!-- /{name} -->"

    return _BLOCK.sub(block, readme)
