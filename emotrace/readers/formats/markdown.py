"""Markdown, as the lines that the plain-text readers then take."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from emotrace.readers import speakers
from emotrace.readers.source import Source
from emotrace.readers.stamps import CLOCK

_TIMED_HEADING = re.compile(rf"\*\*[^*]+\*\*\s+{CLOCK}$|#+ \**{CLOCK}|<!-- image -->")
_HEADING = re.compile(r"#{1,6}\s+(.*?)(?:\s*\{#[^{}]*\})?")
_BOLD_LINE = re.compile(r"\*\*([^*]+)\*\*")
_RULE = re.compile(r"[-*_]{3,}|[-:| ]*\|[-:| ]*")
_LEADER = re.compile(r"^(?:[-*+>] +)+")
_INLINE_MARKUP = re.compile(r"[*_`\\\[<&]")
_NOT_TEXT = re.compile(r"(?i)<!--|</?(?:img|br|a|b|i|u|em|strong|span|div|p|sup|sub)\b")


def recognises(source: Source) -> bool:
    is_named = source.suffix in (".md", ".markdown")
    return is_named or sum(bool(_TIMED_HEADING.match(line)) for line in source.head) > 1


def lines(source: Source) -> Iterator[str]:
    """Each line without its markup. A table has tabs, and a speaker's heading a colon."""
    written = [line.strip().removesuffix("\\") for line in source.lines()]
    headings = [_HEADING.fullmatch(line) or _BOLD_LINE.fullmatch(line) for line in written]
    counts = Counter(heading[1] for heading in headings if heading)
    names = {each for each in counts if speakers.is_name(each) and ":" not in each}
    take_turns = len(names) > 1 and 2 * sum(counts[each] > 1 for each in names) >= len(names) - 1
    take_turns = take_turns and any(counts[each] > 1 for each in names)
    for number, (line, heading) in enumerate(zip(written, headings, strict=True)):
        if heading:
            is_speaker = take_turns and heading[1] in names and (number or counts[heading[1]] > 1)
            yield _plain(heading[1]) + (":" if is_speaker else "")
        elif _RULE.fullmatch(line):
            yield ""
        elif len(line) > 1 and line[0] == line[-1] == "|":
            yield "\t".join(_plain(cell.strip()) for cell in re.split(r"(?<!\\)\|", line[1:-1]))
        else:
            yield _plain(_LEADER.sub("", line))


def _plain(line: str) -> str:
    if not _INLINE_MARKUP.search(line):
        return line
    return "".join(
        token.content
        for token in _parser().parseInline(line)[0].children
        if token.type != "image"
        and not (token.type == "html_inline" and _NOT_TEXT.match(token.content))
    ).strip()


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt()
