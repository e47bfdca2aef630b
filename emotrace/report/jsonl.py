"""JSON Lines, or a JSON array: one conversation a line, with nothing lost."""

import json
from collections.abc import Iterable
from typing import TextIO

from emotrace.report.characters import ACTIVE
from emotrace.results import Analysis

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def write(analyses: Iterable[Analysis], stream: TextIO, format: str) -> None:
    write_objects((analysis.to_dict() for analysis in analyses), format, stream)


def write_objects(objects: Iterable[object], format: str, stream: TextIO) -> None:
    is_array = format == "json"
    stream.write("[" if is_array else "")
    for number, each in enumerate(objects):
        # JSON itself escapes only the ASCII controls.
        line = ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", _ENCODER.encode(each))
        stream.write(f"{',' if number else ''}\n{line}" if is_array else f"{line}\n")
        stream.flush()
    stream.write("\n]\n" if is_array else "")
