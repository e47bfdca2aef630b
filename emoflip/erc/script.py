"""A conversation written out as one text, so that an encoder reads each turn among the others."""

from bisect import bisect_left
from itertools import accumulate, pairwise

from emotrace.corpora.records import Record
from emotrace.runtime.tokens import Tokens


class Script:
    """A line for each turn, led by its speaker.

    >>> Script(Record("", "", ["Hi.", "What?"], ["Ana", "Ben"])).text
    'Ana: Hi.\\nBen: What?'
    """

    def __init__(self, record: Record) -> None:
        turns = zip(record.speakers, record.texts, strict=True)
        self._lines = [f"{speaker}: {text}" if speaker else text for speaker, text in turns]
        self.text = "\n".join(self._lines)

    def turn_sizes(self, tokens: Tokens) -> list[int]:
        """How many of the script's tokens belong to each turn."""
        starts = accumulate((len(line) + 1 for line in self._lines), initial=0)
        firsts = [*tokens.words, tokens.size]
        cuts = [firsts[bisect_left(tokens.offsets, start)] for start in starts]
        return [end - start for start, end in pairwise(cuts)]
