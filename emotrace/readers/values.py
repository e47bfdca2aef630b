"""The conversations that people pass to `Analyzer.analyze`."""

import os
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import messages
from emotrace.readers.columns import Columns
from emotrace.readers.turns import checked_turn

_USUAL_COLUMNS = Columns()


def conversation_from(turns: Any, id: str = "conversation") -> Conversation:
    """Check a Conversation, or make one of (speaker, text) pairs, strings, Turns or messages.

    A bare string is one turn of prose.
    """
    if isinstance(turns, Conversation):
        id, turns = turns.id, turns.turns
    elif isinstance(turns, str):
        turns = [turns]
    elif isinstance(turns, os.PathLike) or hasattr(turns, "itertuples"):
        raise EmotraceError("Pass a file or a DataFrame to read(), and analyse what it gives")
    elif isinstance(turns, Mapping | bytes | Turn) or not isinstance(turns, Iterable):
        raise EmotraceError(
            "A conversation should be a list of turns, such as [('Ana', 'Hello')], "
            f"not {reprlib.repr(turns)}"
        )
    checked = []
    for number, item in enumerate(turns):
        place = f"{id}, turn {number}"
        if isinstance(item, Conversation):
            raise EmotraceError("These are conversations, not turns: pass them to analyze_many")
        if isinstance(item, Turn):
            checked.append(Turn(*checked_turn(place, *item[:3])[:3], *item[3:]))
        else:
            checked += [row.turn() for row in messages.rows([(place, item)], _USUAL_COLUMNS)]
    return Conversation(id, checked)
