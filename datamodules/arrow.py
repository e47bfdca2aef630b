"""Records in a Hugging Face `Dataset`."""

from collections.abc import Iterable
from typing import Any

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
