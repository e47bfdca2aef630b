"""The conversations that people pass to `Analyzer.analyze`."""

import os
import reprlib
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import frames, records
from emotrace.readers.columns import Columns
from emotrace.readers.reading import Reading
from emotrace.readers.turns import checked_turn, is_missing

_USUAL_COLUMNS = Columns()


def conversation_from(turns: Any, id: str = "conversation") -> Conversation:
    """Check a Conversation, or make one of (speaker, text) pairs, strings, Turns or messages.

    A bare string is one turn of prose.
    """
    if isinstance(turns, Conversation):
        id, turns = turns.id, turns.turns
    elif isinstance(turns, str) or (turns is not None and is_missing(turns)):
        turns = [turns]
    elif isinstance(turns, os.PathLike) or frames.is_frame(turns):
        raise EmotraceError(
            "Pass a file to read() or a DataFrame to analyze_many(), which take many conversations"
        )
    elif isinstance(turns, Mapping | bytes | Turn) or not isinstance(turns, Iterable):
        raise EmotraceError(
            "A conversation should be a list of turns, such as [('Ana', 'Hello')], "
            f"not {reprlib.repr(turns)}"
        )
    checked: list[Turn] = []
    for are_turns, run in groupby(turns, lambda item: isinstance(item, Turn)):
        if are_turns:
            for turn in run:
                place = f"{id}, turn {len(checked)}"
                checked.append(Turn(*checked_turn(place, *turn[:3])[:3], *turn[3:]))
        elif Conversation in map(type, items := list(run)):
            raise EmotraceError("These are conversations, not turns: pass them to analyze_many")
        else:
            checked += records.turns(id, items, Reading(_USUAL_COLUMNS))
    return Conversation(id, checked)
