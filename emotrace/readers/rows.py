"""From rows of one turn each to conversations. Tables, frames and JSON all come this way."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise
from operator import itemgetter
from typing import cast

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import order, threads
from emotrace.readers.annotations import LABELS, annotated
from emotrace.readers.columns import NO_COLUMN
from emotrace.readers.layout import SAMPLE_ROWS, Layout, Row, choose
from emotrace.readers.reading import Reading
from emotrace.readers.tally import Tally
from emotrace.readers.turns import checked_turn, name

# Each call starts from the first row, and counts what it leaves out in the tally that it is given.
Rows = Callable[[Tally], Iterable[Row]]

_ID_SAMPLE_ROWS = 5_000


def conversations(
    place: str,
    names: Sequence[str],
    rows: Rows,
    default_id: str,
    reading: Reading,
    *,
    is_sparse: bool = False,
) -> Iterator[Conversation]:
    """Group rows by their conversation column, or by their replies, or else as one."""
    found, named = reading.columns.find(tuple(names)), reading.columns.named
    shared_id, roots = None, None
    if "conversation" in named and named["conversation"].lower() != NO_COLUMN:
        if not found.of("conversation"):
            raise reading.columns.missing(place, "conversation", names)
    elif "conversation" not in named and not found.of("conversation"):
        if found.of("parent") and found.of("id"):
            roots = threads.of(rows(Tally()), found.of("id")[0], found.of("parent")[0])
        if not roots:
            shared_id = _shared_id(place, names, rows, found.of("speaker"))
    sample = list(islice(rows(Tally()), SAMPLE_ROWS))
    layout = choose(place, names, sample, reading, conversation=shared_id, is_sparse=is_sparse)
    del sample
    groups: Iterable[tuple[str, Iterable[Row]]]
    if roots:
        reading.tally.note(f"threads follow column {layout.roles['parent']!r}")
        groups = roots.grouped(rows(reading.tally))
    else:
        groups = _grouped(rows, layout.roles.get("conversation"), default_id, reading.tally)
    for id, group in groups:
        said = turns(order.of_rows(list(group), layout, reading.tally), layout, reading)
        if "speaker" not in layout.roles or any(turn.speaker or turn.text for turn in said):
            yield Conversation(id, said)
        else:  # such as a row of totals
            reading.tally.leave_out("rows with no speaker and no text", len(said))


def turns(
    rows: Sequence[Row], layout: Layout, reading: Reading, shared: Mapping[str, str] | None = None
) -> list[Turn]:
    """The checked turns of one conversation. `shared` are columns of the conversation itself."""
    said = zip(rows, *(layout.column(rows, r) for r in ("speaker", "text", "time")), strict=True)
    checked = [
        checked_turn(row.place, speaker, text, time, _others(row, layout, shared) or None)
        for row, speaker, text, time in said
    ]
    for role in (role for role in LABELS if role in layout.roles):
        for at, cell in enumerate(layout.column(rows, role)):
            checked[at] = annotated(rows[at].place, checked[at], at, role, cell, reading)
    return checked


def _others(row: Row, layout: Layout, shared: Mapping[str, str] | None) -> Mapping[str, str] | None:
    if row.others is not None:
        return row.others
    own = plain_cells(row.cells, layout.others) if layout.others else {}
    return {**shared, **own} if shared else own


def plain_cells(cells: Mapping[str, object], names: Iterable[str]) -> dict[str, str]:
    """Some cells as strings. Lists and objects have no place in a column."""
    plain = {name: cells[name] for name in names if name in cells}
    if {str}.issuperset(map(type, plain.values())):
        return cast(dict[str, str], plain)
    return {
        name: "" if cell is None else str(cell)
        for name, cell in plain.items()
        if not isinstance(cell, list | dict)
    }


def _grouped(
    rows: Rows, column: str | None, default_id: str, tally: Tally
) -> Iterator[tuple[str, Iterable[Row]]]:
    """Group rows by their conversation cell, in order of first appearance.

    A first pass finds out whether conversations are interleaved. If they are not, the second
    holds one at a time.
    """

    def identified(tally: Tally) -> Iterator[tuple[str, Row]]:
        id, above = default_id, None
        for row in rows(tally):
            if column and (cell := row.cells.get(column)) != above:
                # A blank cell continues the conversation above, as merged cells do.
                id, above = name(row.place, "conversation", cell) or id, cell
            yield id, row

    pairs: Iterable[tuple[str, Row]] = identified(tally)
    if column and _has_repeats(id for id, _ in groupby(identified(Tally()), itemgetter(0))):
        rank: dict[str, int] = {}
        pairs = sorted(pairs, key=lambda pair: rank.setdefault(pair[0], len(rank)))
    for id, run in groupby(pairs, itemgetter(0)):
        yield id, (row for _, row in run)


def _has_repeats(ids: Iterable[str]) -> bool:
    import numpy as np

    # Eight bytes an id keeps memory flat. A collision only costs the slower way.
    hashes = np.sort(np.fromiter(map(hash, ids), np.int64))
    return bool((hashes[1:] == hashes[:-1]).any())


def _shared_id(place: str, names: Sequence[str], rows: Rows, speakers: list[str]) -> str | None:
    """The "id" column, if it names conversations rather than rows or speakers."""
    column = next((name for name in names if name.strip().lower() in ("id", "ref")), None)
    if column is None:
        return None
    # A row that was exported twice says nothing about its id.
    distinct = {
        hash(str(cells)): (str(cells[column]), str(cells.get(speakers[0])) if speakers else "")
        for _, cells, _ in islice(rows(Tally()), _ID_SAMPLE_ROWS)
        if cells.get(column) not in (None, "")
    }
    ids = [id for id, _ in distinct.values()]
    counts, people = Counter(ids), {speaker for _, speaker in distinct.values()}
    if len(counts) == len(ids) or len(set(distinct.values())) == len(counts) == len(people) > 1:
        return None
    is_mostly_shared = 2 * sum(count for count in counts.values() if count > 1) >= len(ids)
    has_runs = any(id == following for id, following in pairwise(ids))
    if is_mostly_shared != has_runs:
        raise EmotraceError(
            f"{place}: some rows share their {column!r}, so it may name conversations. "
            f"Pass --conversation-column {column}, or --conversation-column {NO_COLUMN}"
        )
    return column if has_runs else None
