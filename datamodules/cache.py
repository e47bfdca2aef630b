"""Parsed splits in Arrow files, so that a corpus is parsed once and not once a run."""

from collections.abc import Callable
from pathlib import Path

from datasets import Dataset
from datasets.fingerprint import Hasher

import emotrace
from datamodules.arrow import FEATURES, to_columns
from datamodules.download import sources
from emotrace.corpora.records import Record
from emotrace.training.paths import cache_folder, data_folder


def cached(parse: Callable[[str], list[Record]], split: str, name: str, key: object) -> Dataset:
    """What `parse` gives for a split, until `key`, a corpus's file or our code changes."""
    files = [data_folder() / file for file in sources()]
    for package in (Path(__file__).parent, Path(emotrace.__file__).parent):
        files += sorted(path for path in package.rglob("*.*") if path.suffix != ".pyc")
    stamps = [
        (file, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.exists()
    ]
    fingerprint = Hasher.hash(repr([split, key, stamps]))
    (folder := cache_folder() / "corpora").mkdir(parents=True, exist_ok=True)
    return Dataset.from_dict({"split": [split]}).map(
        lambda _: to_columns(parse(split), name),
        batched=True,
        remove_columns="split",
        features=FEATURES,
        cache_file_name=str(folder / f"{name}-{split}-{fingerprint}.arrow"),
        new_fingerprint=fingerprint,
    )
