"""A pandas DataFrame or a `datasets.Dataset`, known by their methods alone."""

from collections.abc import Iterator
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import records
from emotrace.readers.columns import Columns
from emotrace.readers.tables import as_typed


def read(frame: Any, columns: Columns) -> Iterator[Conversation]:
    """Read rows that each hold a turn, or each a whole conversation."""
    kind = type(frame).__name__
    is_pandas = hasattr(frame, "itertuples")
    if not (is_pandas or hasattr(frame, "features")):
        raise EmotraceError(
            f"read() takes a path, '-', a DataFrame or one split of a Dataset, not a {kind}"
        )

    def placed() -> Iterator[records.Record]:
        for number, row in enumerate(_pandas_rows(frame) if is_pandas else _dataset_rows(frame)):
            yield f"{kind}, row {number}", {key: _plain(cell) for key, cell in row.items()}

    return records.read(placed, "conversation", columns, columns.named)


def _pandas_rows(frame: Any) -> Iterator[dict[Any, Any]]:
    names = list(frame.columns)
    for cells in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
        yield dict(zip(names, cells, strict=True))


def _dataset_rows(dataset: Any) -> Iterator[dict[Any, Any]]:
    features = dataset.features or {}
    classes = {key: dict(enumerate(f.names)) for key, f in features.items() if hasattr(f, "names")}
    for row in dataset:
        yield row | {key: names.get(_plain(row[key])) for key, names in classes.items()}


def _plain(cell: Any) -> Any:
    return as_typed(cell.tolist() if hasattr(cell, "tolist") else cell)
