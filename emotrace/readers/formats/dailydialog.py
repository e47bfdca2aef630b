"""DailyDialog (Li et al., 2017): a dialogue a line, in which two speakers take turns."""

from collections.abc import Iterator
from itertools import cycle

from emotrace.conversation import Conversation
from emotrace.readers.source import Source
from emotrace.readers.turns import checked_turn

_END_OF_TURN = "__eou__"


def read(source: Source) -> Iterator[Conversation]:
    for number, line in enumerate(source.lines(), 1):
        if line := line.strip().removesuffix(_END_OF_TURN):
            said = zip(cycle("AB"), map(str.strip, line.split(_END_OF_TURN)))
            turns = [checked_turn(source.place(number), *each) for each in said]
            yield Conversation(f"{source.stem}-{number}", turns)


def recognises(source: Source) -> bool:
    return all(_END_OF_TURN in line for line in source.head[:2])
