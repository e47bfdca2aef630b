"""`emotrace adapt`."""

import argparse
import shlex
from pathlib import Path

from emotrace.command import inputs, outputs
from emotrace.command.progress import turn_counter
from emotrace.learning.adaptation import adapt, check_destination
from emotrace.report import agreement
from emotrace.report.characters import inert
from emotrace.runtime.bundle import DEFAULT


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "emotrace adapt",
        description="Teach a model your emotion labels. It is written only if it scores better.",
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="LABELLED", help="files with an emotion column")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="for the new model")
    add("--model", type=Path, default=DEFAULT, metavar="FOLDER", help="the model to start from")
    inputs.add_arguments(parser)
    return parser


def main(arguments: list[str]) -> None:
    options = _parser().parse_intermixed_args(arguments)
    check_destination(options.output, options.model)
    with inputs.Inputs(options) as source:  # so a bad file ends the run before anything is learnt
        conversations = list(source.conversations())
    with turn_counter(shares_terminal=False) as count:
        adaptation = adapt(conversations, options.model, progress=count)
    with outputs.opened(None) as stream:
        agreement.write_adaptation(adaptation, stream)
        stream.flush()
        adaptation.save(options.output)
        folder = inert(shlex.quote(str(options.output)))
        stream.write(f"\nWritten. Use it with: emotrace analyze FILE --model {folder}\n")
