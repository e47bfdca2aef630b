"""Frames: pandas, `datasets`, and whatever speaks Arrow, known by their methods alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import records, tables
from emotrace.readers.layout import SAMPLE_ROWS
from emotrace.readers.reading import Reading
from emotrace.readers.turns import is_missing

_Rows = Callable[[], Iterable[Sequence[Any]]]


def is_frame(value: Any) -> bool:
    is_arrow = hasattr(value, "__arrow_c_stream__") and hasattr(value, "columns")
    return hasattr(value, "itertuples") or hasattr(value, "features") or is_arrow


def read(frame: Any, default_id: str, reading: Reading) -> Iterator[Conversation]:
    kind = type(frame).__name__
    if not is_frame(frame):
        raise EmotraceError(
            f"read() takes a path, '-', a DataFrame or one split of a Dataset, not a {kind}"
        )
    if hasattr(frame, "itertuples"):
        frame = _with_index(frame)
        names, rows = list(frame.columns), lambda: frame.itertuples(index=False, name=None)
    elif hasattr(frame, "features"):
        names, rows = list(frame.column_names or next(iter(frame), ())), lambda: _dataset(frame)
    else:
        from arro3.core import Table

        table = Table.from_arrow(frame)
        names, rows = table.column_names, lambda: arrow_rows(table.to_batches())
    return read_rows(kind, [str(name) for name in names], rows, default_id, reading)


def read_rows(
    name: str, names: list[str], rows: _Rows, default_id: str, reading: Reading
) -> Iterator[Conversation]:
    """Read rows as a table's or, if they hold whole conversations, as JSON records."""

    def placed() -> Iterator[tuple[str, list[Any]]]:
        return ((f"{name}, row {at}", list(map(_plain, row))) for at, row in enumerate(rows()))

    def table() -> Iterator[tables.PlacedCells]:
        yield name, names
        for place, cells in placed():
            yield place, ["" if cell is None else str(cell) for cell in cells]

    def nested() -> Iterator[records.Record]:
        return ((place, dict(zip(names, cells, strict=True))) for place, cells in placed())

    sample = islice(placed(), SAMPLE_ROWS)
    if any(isinstance(cell, list | dict) for _, cells in sample for cell in cells):
        yield from records.read(name, nested, default_id, reading)
    else:
        yield from tables.read(table, default_id, reading)


def arrow_rows(batches: Iterable[Any]) -> Iterator[Sequence[Any]]:
    for batch in batches:
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _with_index(frame: Any) -> Any:
    """A pandas frame with the levels of its index that mean something as columns."""
    index = frame.index
    # Keys that group the rows, as `concat(keys=...)` gives, are ids.
    is_keyed = index.nlevels > 1 or not (index.is_unique or index.dtype.kind == "i")
    if index.names[0] is None and is_keyed:
        frame = frame.rename_axis(["id", *index.names[1:]])
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return frame.reset_index(levels) if levels else frame


def _dataset(dataset: Any) -> Iterator[Sequence[Any]]:
    features = dataset.features or {}
    classes = {key: dict(enumerate(f.names)) for key, f in features.items() if hasattr(f, "names")}
    for row in dataset:
        yield [*(row | {key: each.get(_plain(row[key])) for key, each in classes.items()}).values()]


def _plain(cell: Any) -> Any:
    """A cell as JSON would give it."""
    if isinstance(cell, str):
        return cell
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    if isinstance(cell, list | tuple):
        return list(map(_plain, cell))
    if isinstance(cell, dict):
        return {key: _plain(each) for key, each in cell.items()}
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return None if is_missing(cell) else tables.as_typed(cell)
