"""The `emotrace` command. A subcommand is imported only when it is run."""

import os
import sys
from importlib import import_module
from typing import NamedTuple

from emotrace.errors import EmotraceError
from emotrace.report.characters import inert


class Command(NamedTuple):
    module: str  # has a `main(arguments)`
    summary: str
    extra: str = "train"


_LIGHTNING = "emotrace.training.cli"
_COMMANDS = {
    "analyze": Command("emotrace.command.analyze", "find emotion spans, flips and triggers", ""),
    "fit": Command(_LIGHTNING, "train a model from a config"),
    "validate": Command(_LIGHTNING, "score a model on the validation split"),
    "test": Command(_LIGHTNING, "score it on the test split, and record the result"),
    "predict": Command(_LIGHTNING, "write its predictions"),
    "export": Command("emoflip.joint.export", "write a model bundle for `analyze --model`"),
    "score": Command("emoflip.score", "score a predictions file against a gold file"),
    "generate": Command("emoseg.generation.command", "build a segmentation corpus with an LLM"),
    "download": Command("datamodules.download", "fetch the public corpora"),
    "experiments": Command(
        "emotrace.training.runs.experiments", "fit and test a named group of runs"
    ),
}
_USAGE = "usage: emotrace COMMAND [--help]\n\n" + "\n".join(
    f"  {name:<13}{command.summary}" for name, command in _COMMANDS.items()
)


def _run(name: str, arguments: list[str]) -> None:
    if name not in _COMMANDS:
        raise EmotraceError(f"no command is called {name!r}\n\n{_USAGE}")
    module, _, extra = _COMMANDS[name]
    try:
        command = import_module(module)
    except ModuleNotFoundError as error:
        if not extra:
            raise
        raise EmotraceError(
            f"`{name}` needs the {extra} extra ({error.name} is missing): "
            f"pip install '.[{extra}]' in a clone"
        ) from None
    command.main([name, *arguments] if module == _LIGHTNING else arguments)


def main(argv: list[str] | None = None) -> int:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    try:
        if name in ("-h", "--help"):
            print(_USAGE)
        elif name == "--version":
            print(import_module("importlib.metadata").version("emotrace"))
        else:
            _run(name, arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nothing is left to flush
        return 141
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError) as error:
        if (message := _message_for_user(error)) is None:
            raise
        print(f"emotrace: {inert(message)}", file=sys.stderr)
        return 1
    return 0


def _message_for_user(error: BaseException | None) -> str | None:
    """The message of an error that is no bug of ours, even if a library has wrapped it."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    while error and not isinstance(error, EmotraceError):
        error = error.__cause__
    return str(error) if error else None
