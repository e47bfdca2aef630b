"""Telling the user, once, that some turns were left unread."""

import sys
from collections.abc import Iterable, Iterator

from emotrace.readers.tally import counted
from emotrace.results import Analysis


def noting_unreadable(analyses: Iterable[Analysis]) -> Iterator[Analysis]:
    turns, conversations = 0, 0
    for analysis in analyses:
        turns += analysis.unreadable_turns
        conversations += bool(analysis.unreadable_turns)
        yield analysis
    if turns:
        print(
            f"emotrace: left {counted(turns, 'turn')} of {counted(conversations, 'conversation')} "
            "unread, as the model's only languages are English and Hindi",
            file=sys.stderr,
        )
