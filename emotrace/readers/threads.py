"""Conversations from rows that say which row they reply to."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from emotrace.readers.columns import words
from emotrace.readers.layout import Row

_NO_PARENT = {"", "0", "-1", "nan", "na", "null", "none"}
# Reddit prefixes a parent with its kind, and pandas writes ids as floats beside blanks.
_DECORATION = re.compile(r"^t\d_|\.0$")


@dataclass
class Threads:
    id_column: str
    parents: dict[str, str]

    def grouped(self, rows: Iterable[Row]) -> Iterator[tuple[str, list[Row]]]:
        """Each thread under the id of its first message. A reply never precedes its parent."""
        by_id: dict[str, list[Row]] = {}
        for row in rows:
            by_id.setdefault(_id(row, self.id_column) or row.place, []).append(row)
        roots: dict[str, str] = {}
        threads: dict[str, list[Row]] = {}
        for id in by_id:
            ancestors: dict[str, None] = {}
            while id not in roots and id not in ancestors:
                ancestors[id] = None
                id = self.parents.get(id, id)
            root = roots.get(id, id)
            for each in reversed(ancestors):
                roots[each] = root
                threads.setdefault(root, []).extend(by_id.get(each, ()))
        return iter(threads.items())


def of(rows: Iterable[Row], id_column: str, parent_column: str) -> Threads | None:
    """The threads of a table, if its rows do reply to one another."""
    links = {_id(row, id_column): _id(row, parent_column) for row in rows}
    parents = {
        id: parent
        for id, parent in links.items()
        if id and parent and (parent in links or parent.lower() not in _NO_PARENT)
    }
    # In a chat, a few messages quote an earlier one, and all are one conversation.
    is_chat = words(parent_column).startswith("reply to") and len(parents) < 0.4 * len(links)
    are_linked = any(parent in links for parent in parents.values())
    have_siblings = len(set(parents.values())) < len(parents)
    return Threads(id_column, parents) if (are_linked or have_siblings) and not is_chat else None


def _id(row: Row, column: str) -> str:
    cell = row.cells.get(column)
    return "" if cell is None else _DECORATION.sub("", str(cell).strip())
