"""One row, or one JSON object, for each speaker in each conversation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TextIO

from emotrace.report import carried, jsonl, sheets
from emotrace.report.concern import concerns
from emotrace.report.groups import values
from emotrace.report.sheets import SEPARATOR
from emotrace.results import Analysis

_COLUMNS = (
    *("conversation", "speaker", "turns", "concern", "first_emotion", "last_emotion"),
    *("worst_turn", "worst_emotion", "worst_text", "trigger_turns", "trigger_texts"),
)
_VALUES = 10


def write(analyses: Iterable[Analysis], stream: TextIO, format: str) -> None:
    if format not in sheets.FORMATS:
        jsonl.write_objects(chain.from_iterable(map(_records, analyses)), format, stream)
        return
    analyses = iter(analyses)
    first = list(islice(analyses, 1))
    others = carried.Carried(first, _COLUMNS)
    blocks = (
        [[*(_cell(row[name]) for name in _COLUMNS), *others.cells(row["columns"])] for row in rows]
        for rows in map(_records, chain(first, analyses))
    )
    sheets.write(chain([[others.header]], blocks), format, stream)


def _cell(value: Any) -> sheets.Cell:
    return SEPARATOR.join(map(str, value)) if isinstance(value, list) else value


def _records(analysis: Analysis) -> Iterator[dict[str, Any]]:
    turns, spoken = analysis.turns, defaultdict(list)
    for turn in turns:
        spoken[turn.speaker].append(turn)
    shared = {name: values(turns, name) for name in carried.names(turns)}
    for each in concerns(analysis):
        record = each._asdict()
        triggers = record.pop("triggers")
        worst = None if each.worst_turn is None else turns[each.worst_turn]
        yield record | {
            "worst_emotion": worst and worst.emotion,
            "worst_text": worst and worst.text,
            "trigger_turns": triggers,
            "trigger_texts": [turns[number].text for number in triggers],
            "columns": {
                name: _summed_up(values(spoken[each.speaker], name) or anyones)
                for name, anyones in shared.items()
            },
        }


def _summed_up(found: list[str]) -> str:
    """A column such as a message's id differs at every turn, and would overfill its cell."""
    return SEPARATOR.join(found if len(found) <= _VALUES else [*found[:_VALUES], "…"])
