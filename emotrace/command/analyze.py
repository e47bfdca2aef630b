"""`emotrace analyze`."""

import argparse
import gc
import sys
from collections.abc import Iterable
from itertools import chain

from emotrace import readers, report
from emotrace.analyzer import Analyzer
from emotrace.command import inputs, outputs
from emotrace.command.progress import turn_counter
from emotrace.command.unreadable import noting_unreadable
from emotrace.conversation import Conversation
from emotrace.results import Analysis

# Results hold no cycles, and by default Python spends a tenth of its time looking for some.
_OBJECTS_PER_COLLECTION = 100_000


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "emotrace analyze", description="Find emotion spans, flips and their triggers."
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="files, folders or patterns; - is standard input")
    add("--text", help="analyse this text")
    add("--model", metavar="FOLDER", help="a bundle from `emotrace adapt` or `export`")
    add("--format", choices=report.FORMATS, help="by default table, or what OUT's suffix says")
    add(
        "-o",
        "--output",
        type=outputs.path,
        metavar="OUT",
        help="write here, not to standard output",
    )
    add(
        "--per",
        choices=report.UNITS,
        default="turn",
        help="conversation gives each speaker's concern, and what set people off",
    )
    add("--by", metavar="COLUMN", help="compare conversations by a column, such as the agent")
    add("--given-emotions", action="store_true", help="find the flips of the input's own emotions")
    add("--threads", type=int, metavar="N", help="how many cores to use; by default all")
    inputs.add_arguments(parser)
    return parser


def main(arguments: list[str]) -> None:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if not options.files and options.text is None:
        if sys.stdin.isatty():
            parser.error("give a FILE, or --text")
        options.files = ["-"]
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    format = outputs.format_of(options.output, options.format)
    typed = [] if options.text is None else [readers.conversation_from(options.text, "text")]

    with inputs.Inputs(options) as source, outputs.opened(options.output, source.files) as stream:
        conversations: Iterable[Conversation] = chain(typed, source.conversations())
        by = options.by
        if by is not None:
            from emotrace.report.groups import column_named

            conversations = list(conversations)
            by = column_named(by, conversations)
        analyzer = Analyzer(options.model, threads=options.threads)
        with turn_counter(stream.isatty()) as count:
            analyses: Iterable[Analysis] = analyzer.analyze_many(
                conversations, given_emotions=options.given_emotions, progress=count
            )
            analyses = analyses if by is None else list(analyses)
            report.write(noting_unreadable(analyses), format, stream, per=options.per, by=by)
        if by is not None and format not in ("table", "html"):  # rows have no place for a summary
            from emotrace.report.overview import write_groups

            write_groups(list(analyses), by, sys.stderr)
