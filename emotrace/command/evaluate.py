"""`emotrace evaluate`."""

import argparse
from contextlib import ExitStack
from pathlib import Path

from emotrace.command import inputs, outputs
from emotrace.command.progress import turn_counter
from emotrace.errors import EmotraceError
from emotrace.learning.evaluation import Disagreement, evaluate
from emotrace.report import agreement, jsonl, sheets

_FORMATS = ("table", "json")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "emotrace evaluate", description="Score a model against your own emotion labels."
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="LABELLED", help="files with an emotion column")
    add("--model", metavar="FOLDER", help="by default, the bundled model")
    add("--format", choices=_FORMATS, help="by default table, or what OUT's suffix says")
    add("-o", "--output", type=outputs.path, metavar="OUT", help="write the scores here")
    add("--disagreements", type=Path, metavar="FILE", help="write them all, as CSV, TSV or XLSX")
    inputs.add_arguments(parser)
    return parser


def main(arguments: list[str]) -> None:
    options = _parser().parse_intermixed_args(arguments)
    format = outputs.format_of(options.output, options.format, _FORMATS)
    sheet_format = outputs.format_of(options.disagreements, None, sheets.FORMATS)
    paths = [path.resolve() for path in (options.output, options.disagreements) if path]
    if len(set(paths)) < len(paths):
        raise EmotraceError(f"{options.output}: the scores and the disagreements need a file each")

    with inputs.Inputs(options) as source, ExitStack() as stack:
        stream = stack.enter_context(outputs.opened(options.output, source.files))
        if options.disagreements:
            sheet = stack.enter_context(outputs.opened(options.disagreements, source.files))
        with turn_counter(shares_terminal=False) as count:
            evaluation = evaluate(source.conversations(), options.model, progress=count)
        if format == "json":
            jsonl.write_objects([evaluation.to_dict()], "jsonl", stream)
        else:
            agreement.write_evaluation(evaluation, stream)
        if options.disagreements:
            sheets.write([[Disagreement._fields], evaluation.disagreements], sheet_format, sheet)
