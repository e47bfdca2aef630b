"""Plain text: a turn for each line, or for each paragraph that was hard-wrapped."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from emotrace.conversation import Conversation, Turn
from emotrace.readers.sentences import ends_sentence
from emotrace.readers.source import Source
from emotrace.readers.turns import checked_turn

_WRAPPING_WIDTHS = range(35, 121)


def read(source: Source) -> Iterator[Conversation]:
    return source.whole(_turns(source))


def _turns(source: Source) -> Iterator[Turn]:
    numbered = enumerate(map(str.strip, source.lines()), 1)
    for has_text, block in groupby(numbered, key=lambda pair: bool(pair[1])):
        if has_text:
            lines = dict(block)
            if _is_wrapped(list(lines.values())):
                lines = {min(lines): " ".join(lines.values())}
            yield from (checked_turn(source.place(at), None, line) for at, line in lines.items())


def _is_wrapped(lines: list[str]) -> bool:
    """Whether most lines stop in mid-sentence, where the next word would hardly have fitted."""
    width = max(map(len, lines))
    if width not in _WRAPPING_WIDTHS or not (ends_sentence(lines[-1]) or lines[-1].endswith(":")):
        return False
    unfinished = [(line, after) for line, after in pairwise(lines) if not ends_sentence(line)]
    cut = [after for line, after in unfinished if len(f"{line} {after.split()[0]}") > 0.8 * width]
    is_common = len(cut) >= max(0.5 * (len(lines) - 1), 0.75 * len(unfinished))
    return is_common and any(after[0].islower() for after in cut)
