"""The input's other columns, placed after ours in a table."""

import json
from collections.abc import Iterable, Mapping, Sequence

from emotrace.conversation import CHECKED, OTHER_COLUMNS, PREDICTED
from emotrace.results import Analysis, AnalyzedTurn


def names(turns: Iterable[AnalyzedTurn]) -> list[str]:
    return list({name: None for turn in turns for name in _own(turn.columns or {})})


def _own(columns: Mapping[str, str]) -> Mapping[str, str]:
    """Without what our own table added, if that was the input."""
    if PREDICTED in columns and CHECKED in columns:
        return {name: cell for name, cell in columns.items() if name not in (PREDICTED, CHECKED)}
    return columns


class Carried:
    """Rows are written as they come, so the first conversations fix the header.

    Columns that only later ones have share the last cell, as a JSON object.
    """

    def __init__(self, first: Iterable[Analysis], ours: Sequence[str]) -> None:
        turns = (turn for analysis in first for turn in analysis.turns)
        self._names = dict.fromkeys(name for name in names(turns) if name != OTHER_COLUMNS)
        self.header = list(ours)
        for name in self._names:
            while name in self.header or name.casefold() in ours:
                name = f"input_{name}"
            self.header.append(name)
        self.header.append(OTHER_COLUMNS)

    def cells(self, columns: Mapping[str, str]) -> list[str | None]:
        late = {n: cell for n, cell in _own(columns).items() if cell and n not in self._names}
        others = json.dumps(late, ensure_ascii=False) if late.keys() - {OTHER_COLUMNS} else None
        return [*map(columns.get, self._names), others or late.get(OTHER_COLUMNS)]
