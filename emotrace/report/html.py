"""One self-contained page, for a browser or a notebook.

The page holds the analyses as JSON, and its script draws only the view that is open.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256
from importlib.resources import files
from typing import TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from emotrace.readers.tally import counted
from emotrace.report.characters import inert
from emotrace.report.payload import payload
from emotrace.results import Analysis

_STYLES = ("page", "lists", "conversation", "timeline", "print")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def write(analyses: Iterable[Analysis], stream: TextIO, by: str | None = None) -> None:
    stream.write(_page(list(analyses), by))


def fragment(analysis: Analysis) -> str:
    """The page in a sandboxed frame, so that it shares no style, id or script with its host."""
    frame = _environment().get_template("frame.html")
    return frame.render(analysis=analysis, page=_page([analysis]))


def _page(analyses: list[Analysis], by: str | None = None) -> str:
    title = inert(analyses[0].id) if len(analyses) == 1 else counted(len(analyses), "conversation")
    style = "\n".join(_asset("style", f"{name}.css") for name in _STYLES)
    page = _environment().get_template("page.html")
    return page.render(title=title, data=payload(analyses, by), style=style, script=_script())


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": ",:"}
    environment.filters["csp_hash"] = _csp_hash
    return environment


@cache
def _script() -> str:
    """The script's modules as one, each after those it imports. They share one namespace."""
    folder = files(__package__).joinpath("templates", "script")
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".js"))
    sources = {name: _asset("script", name) for name in names}
    order = TopologicalSorter({name: _IMPORT.findall(source) for name, source in sources.items()})
    return "\n".join(_IMPORT.sub("", sources[name]) for name in order.static_order())


def _asset(*path: str) -> str:
    return files(__package__).joinpath("templates", *path).read_text(encoding="utf-8")


def _csp_hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
