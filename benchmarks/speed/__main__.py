"""Measures the parts asked for, then writes results/speed.json and the figures in the docs."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.speed import features, page, peers, recording
from benchmarks.speed.timing import Setup, apart, collected, superlinear
from emotrace.runtime.bundle import DEFAULT

PARTS = {
    "peers": peers.measure,
    "command": features.command,
    "python": features.python,
    "readers": features.readers,
    "outputs": features.outputs,
    "page": page.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    add("--scale", type=float, default=1, help="multiply the inputs' sizes, and record nothing")
    add("--model", type=Path, default=DEFAULT, help="time another bundle, and record nothing")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"no part is called {', '.join(sorted(unknown))}")

    is_recorded = options.scale == 1 and options.model == DEFAULT
    origin = apart(recording.origin) if is_recorded else None
    failures = []
    for part in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            setup = Setup(Path(scratch), options.model, options.scale)
            timings = apart(collected, PARTS[part], setup)
        failures += [f"{part}: {what}" for what in superlinear(timings)]
        if origin:
            recording.record(Path(__file__).parents[2], part, origin, timings)
    if failures:
        sys.exit(f"Time grew faster than the input in {'; '.join(failures)}")


if __name__ == "__main__":
    main()
