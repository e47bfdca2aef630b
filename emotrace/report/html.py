"""One self-contained page, for a browser or a notebook."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from emotrace.report import summary, timeline, wording
from emotrace.report.characters import inert
from emotrace.report.palette import COLOURS, Palette
from emotrace.results import Analysis, AnalyzedTurn, Span


def write(analyses: Iterable[Analysis], stream: TextIO) -> None:
    stream.write(_page(list(analyses)))


def fragment(analysis: Analysis) -> str:
    """The page in a sandboxed frame, so that it shares no style, id or script with its host."""
    frame = _environment().get_template("frame.html")
    return frame.render(analysis=analysis, page=_page([analysis]))


def _page(analyses: list[Analysis]) -> str:
    style = _asset("report.css") + "".join(
        f".c{place} {{ --colour: {colour}; }}\n" for place, colour in enumerate(COLOURS)
    )
    script = _asset("report.js")
    page = _environment().get_template("page.html")
    return inert(page.render(analyses=analyses, colour=Palette(), style=style, script=script))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(summary=summary, timeline=timeline, wording=wording, zip=zip)
    environment.filters.update(
        csp_hash=_csp_hash, percent="{:.0%}".format, pieces=_pieces, thousands="{:,}".format
    )
    return environment


def _asset(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


def _csp_hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"


def _pieces(turn: AnalyzedTurn) -> Iterator[tuple[str, Span | None]]:
    """The whole text of a turn, cut into its spans and what lies between them."""
    end = 0
    for span in turn.spans:
        if span.start > end:
            yield turn.text[end : span.start], None
        yield span.text, span
        end = span.end
    if end < len(turn.text):
        yield turn.text[end:], None
