"""Records in a Hugging Face `Dataset`."""

from collections.abc import Callable, Iterable
from typing import Any
from uuid import uuid4

from datasets import Dataset, Features, List, Value

from emotrace.conversation import Segment
from emotrace.corpora.records import Record

_TEXT, _NUMBER = Value("string"), Value("int64")
FEATURES = Features(
    id=_TEXT,
    dialogue=_TEXT,
    texts=List(_TEXT),
    speakers=List(_TEXT),
    emotions=List(_TEXT),
    segments=List(List({"start": _NUMBER, "end": _NUMBER, "emotion": _TEXT})),
    triggers=List(_NUMBER),
    corpus=_TEXT,
)


def to_columns(records: Iterable[Record], corpus: str | None = None) -> dict[str, list[Any]]:
    rows = [
        vars(record)
        | {"segments": [[each._asdict() for each in turn] for turn in record.segments]}
        | {"corpus": corpus or record.corpus}
        for record in records
    ]
    return {name: [row[name] for row in rows] for name in FEATURES}


def to_dataset(records: Iterable[Record], corpus: str | None = None) -> Dataset:
    return Dataset.from_dict(to_columns(records, corpus), FEATURES)


def to_records(rows: Iterable[dict[str, Any]]) -> list[Record]:
    records = [Record(**row) for row in rows]
    for record in records:
        stored: Any = record.segments
        record.segments = [[Segment(**each) for each in turn] for turn in stored]
    return records


def uncached() -> dict[str, Any]:
    """Arguments that spare `map` and `filter` pickling a function and all that it refers to."""
    return {"keep_in_memory": True, "new_fingerprint": uuid4().hex}


def flat_map(dataset: Dataset, change: Callable[[Record], Iterable[Record]]) -> Dataset:
    """With each record's place taken by those that `change` gives for it."""

    def changed(columns: dict[str, list[Any]]) -> dict[str, list[Any]]:
        rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        return to_columns(new for record in to_records(rows) for new in change(record))

    return dataset.map(changed, batched=True, features=FEATURES, **uncached())
