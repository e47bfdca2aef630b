"""The `emotrace` command. A subcommand is imported only when it is run."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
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
    "evaluate": Command("emotrace.command.evaluate", "score a model against your labels", ""),
    "adapt": Command("emotrace.command.adapt", "write a model that has learnt from them", ""),
    "fit": Command(_LIGHTNING, "train a model from a config"),
    "validate": Command(_LIGHTNING, "score a model on the validation split"),
    "test": Command(_LIGHTNING, "score it on the test split, and record the result"),
    "predict": Command(_LIGHTNING, "write its predictions"),
    "export": Command("emoflip.joint.export", "write a model bundle for `analyze --model`"),
    "score": Command("emoflip.score", "score a predictions file against a gold file"),
    "compare": Command("emotrace.training.runs.compare", "say whether runs really differ"),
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
    if module == _LIGHTNING:  # it stops at the end of a step, with a handler of its own
        command.main([name, *arguments])
    else:
        with _unwinding_on_signals():
            command.main(arguments)


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Make `kill` and a closed terminal end a command as Ctrl-C does, leaving no scratch file."""
    numbers = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    fatal = [each for each in numbers if signal.getsignal(each) == signal.SIG_DFL]
    usual = sys.unraisablehook

    def signal_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exit that is raised while a `__del__` runs."""
        numbers = [each for each in fatal if getattr(lost.exc_value, "code", None) == 128 + each]
        if numbers:
            threading.Timer(0.05, os.kill, [os.getpid(), *numbers]).start()
        else:
            usual(lost)

    sys.unraisablehook = signal_again
    for each in fatal:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        sys.unraisablehook = usual
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)


def main(argv: list[str] | None = None) -> int:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    # Python gives None for a stream that the shell closed.
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    try:
        if name in ("-h", "--help"):
            print(_USAGE)
        elif name == "--version":
            print(import_module("importlib.metadata").version("emotrace"))
        else:
            _run(name, arguments)
        if sys.stdout:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # nothing is left to flush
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
