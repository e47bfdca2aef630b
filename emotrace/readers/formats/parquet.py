"""Parquet."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers import frames
from emotrace.readers.source import Source

_MAGIC = b"PAR1"


def read(source: Source) -> Iterator[Conversation]:
    from arro3.io import read_parquet

    source.file.seek(max(source.file.seek(0, io.SEEK_END) - len(_MAGIC), 0))
    if source.file.read() != _MAGIC:
        raise EmotraceError(f"{source.name}: this is not a whole Parquet file")
    with _refusing(source):
        names = read_parquet(source.file).schema.names

    def rows() -> Iterator[Sequence[Any]]:
        with _refusing(source):
            yield from frames.arrow_rows(read_parquet(source.file))

    # pandas stores an index that has no name, which a CSV file would give a blank heading.
    names = ["" if name.startswith("__index_level_") else name for name in names]
    return frames.read_rows(source.name, names, rows, source.stem, source.reading)


@contextmanager
def _refusing(source: Source) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a damaged file makes arro3 panic, which is no Exception
        raise EmotraceError(f"{source.name}: this Parquet file cannot be read ({error})") from error
