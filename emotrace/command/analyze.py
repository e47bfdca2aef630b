"""`emotrace analyze`."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TextIO

from emotrace import readers, report
from emotrace.analyzer import Analyzer
from emotrace.command.progress import turn_counter
from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.files import replacing

_ROLES = ("conversation", "speaker", "text", "time", "emotion")
_SUFFIXES = {".jsonl": "jsonl", ".json": "jsonl", ".csv": "csv", ".html": "html", ".htm": "html"}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "emotrace analyze", description="Find emotion spans, flips and their triggers."
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="transcripts or prose; - is standard input")
    add("--text", help="analyse this text")
    add("--model", metavar="FOLDER", help="a bundle from `emotrace export`")
    add("--format", choices=report.FORMATS, help="by default table, or what OUT's suffix says")
    add("-o", "--output", type=Path, metavar="OUT", help="write here, not to standard output")
    add("--given-emotions", action="store_true", help="find the flips of the input's own emotions")
    add("--threads", type=int, metavar="N", help="how many cores to use; by default all")
    add("--input-format", choices=readers.FORMATS, help="by default, detected")
    for role in _ROLES:
        add(f"--{role}-column", metavar="NAME", help=f"the table's column for the {role}")
    return parser


def _conversations(options: argparse.Namespace) -> Iterator[Conversation]:
    if options.text is not None:
        yield readers.conversation_from(options.text, "text")
    columns = {role: name for role in _ROLES if (name := getattr(options, f"{role}_column"))}
    for file in options.files:
        yield from readers.read(file, format=options.input_format, columns=columns)


def _refuse_overwriting_input(output: Path, files: list[str]) -> None:
    if output.is_dir():
        raise EmotraceError(f"{output}: is a folder, and the output is a file")
    for file in files if output.is_file() else ():
        source = sys.stdin.fileno() if file == "-" else file
        if os.path.exists(source) and os.path.samestat(os.stat(source), output.stat()):  # noqa: PTH110, PTH116
            raise EmotraceError(f"{output}: the output would overwrite its input")


@contextmanager
def _opened(output: Path | None) -> Iterator[TextIO]:
    if output:
        with replacing(output) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
            yield file
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout


def main(arguments: list[str]) -> None:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if not options.files and options.text is None:
        if sys.stdin.isatty():
            parser.error("give a FILE, or --text")
        options.files = ["-"]
    output = None if options.output == Path("-") else options.output
    if output:
        _refuse_overwriting_input(output, options.files)
    format = options.format or _SUFFIXES.get(output.suffix.lower() if output else "", "table")

    conversations = _conversations(options)
    first = next(conversations)  # bad input is refused before the model loads
    analyzer = Analyzer(options.model, threads=options.threads)
    with _opened(output) as stream, turn_counter(stream.isatty()) as count:
        analyses = analyzer.analyze_many(
            chain([first], conversations), given_emotions=options.given_emotions, progress=count
        )
        report.write(analyses, format, stream)
