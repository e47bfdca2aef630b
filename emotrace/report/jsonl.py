"""JSON Lines: one conversation a line, with nothing lost."""

import json
from collections.abc import Iterable
from typing import TextIO

from emotrace.report.characters import ACTIVE
from emotrace.results import Analysis


def write(analyses: Iterable[Analysis], stream: TextIO) -> None:
    encoder = json.JSONEncoder(ensure_ascii=False, check_circular=False)
    for analysis in analyses:
        line = encoder.encode(analysis.to_dict())
        # JSON itself escapes only the ASCII controls.
        stream.write(ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n")
        stream.flush()
