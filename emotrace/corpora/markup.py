"""The `[emotion: stretch]` markup, in which spans are labelled by typing."""

import re
from typing import NamedTuple

_PIECE = re.compile(r"\[([^][:]+):((?:[^][]|\[[^][]*+\])*+)\]")


class Piece(NamedTuple):
    """A marked stretch, with the unmarked text that comes before it. Nothing is trimmed."""

    before: str
    label: str
    text: str


def parse(markup: str) -> tuple[list[Piece], str]:
    """The pieces, and the text after the last. A stretch may hold [brackets] of its own.

    >>> parse("Ana: [joy: I won,] but")
    ([Piece(before='Ana: ', label='joy', text=' I won,')], ' but')
    """
    *parts, rest = _PIECE.split(markup)
    return list(map(Piece, parts[::3], parts[1::3], parts[2::3])), rest
