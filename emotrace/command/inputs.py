"""A command's input: files, folders and patterns, and the line that says what was read."""

import argparse
import glob
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Self

from emotrace import readers
from emotrace.conversation import Conversation
from emotrace.errors import EmotraceError
from emotrace.readers.tally import Tally, counted
from emotrace.report.characters import inert

_ROLES = ("conversation", "speaker", "text", "time", "emotion")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags that say how to read. The command adds its own `files`."""
    parser.add_argument(
        "--input-format",
        choices=readers.FORMATS,
        metavar="NAME",
        help=f"by default, detected: {', '.join(readers.FORMATS)}",
    )
    for role in _ROLES:
        parser.add_argument(
            f"--{role}-column", metavar="NAME", help=f"the table's column for the {role}"
        )


class Inputs:
    """The conversations of `options.files`, read with the flags of `add_arguments`.

        with Inputs(options) as inputs, outputs.opened(path, inputs.files) as stream:
            write(inputs.conversations(), stream)

    One bad file among several is reported and passed over. Leaving the block prints what was read,
    and then raises if a file was bad. So enter it first, and the output is saved before that.
    With `strict`, a label that does not parse is an error.
    """

    def __init__(self, options: argparse.Namespace, *, strict: bool = False) -> None:
        self.tally = Tally()
        self.files = _distinct(chain.from_iterable(map(self._expanded, options.files)))
        self._format = options.input_format
        self._columns = {role: getattr(options, f"{role}_column") for role in _ROLES}
        self._strict = strict
        self._failures = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None and self.files:
            good = len(self.files) - self._failures
            _say(f"read {counted(good, 'file')} as {self.tally}")
            if self._failures:
                raise self._failure()

    def conversations(self) -> Iterator[Conversation]:
        """The first is read at once, so that bad input is refused before a model loads."""
        conversations = self._read()
        first = next(conversations, None)
        return chain([first] if first else [], conversations)

    def _read(self) -> Iterator[Conversation]:
        owners: dict[str, str] = {}
        for file, name in zip(self.files, _names(self.files), strict=True):
            before = self.tally.conversations
            conversations = readers.read(
                file,
                format=self._format,
                columns=self._columns,
                strict=self._strict,
                id=name,
                tally=self.tally,
            )
            try:
                for each in conversations:
                    # Two tables may each have a conversation 1.
                    is_taken = len(self.files) > 1 and owners.setdefault(each.id, file) != file
                    yield Conversation(f"{name}/{each.id}", each.turns) if is_taken else each
            except EmotraceError as error:
                if len(self.files) == 1:
                    raise
                self._failures += 1
                kept = self.tally.conversations - before
                _say(f"{error} (after {counted(kept, 'conversation')})" if kept else str(error))
        if self._failures and not self.tally.conversations:
            raise self._failure()

    def _failure(self) -> EmotraceError:
        return EmotraceError(f"{self._failures:,} of {len(self.files):,} files could not be read")

    def _expanded(self, argument: str) -> list[str]:
        if argument != "-" and Path(argument).is_dir():
            found = self._transcripts([argument])
        elif glob.has_magic(argument) and not os.path.lexists(argument):
            matches = glob.glob(os.path.expanduser(argument), recursive=True)  # noqa: PTH111, PTH207
            found = self._transcripts(matches)
        else:
            return [argument]
        if not found:
            raise EmotraceError(f"{argument}: no transcripts were found there")
        return found

    def _transcripts(self, places: Iterable[str]) -> list[str]:
        """The files in or among some places, other than pictures, recordings and the like."""
        files = {each for place in map(Path, places) for each in _within(place)}
        found = [file for file in files if _is_readable(file)]
        self.tally.leave_out("files of other kinds", len(files) - len(found))
        return [str(file) for file in sorted(found) if not _is_standard_output(file)]


def _within(place: Path) -> Iterator[Path]:
    if not place.is_dir() or readers.is_export(place):
        yield place
        return
    for child in place.iterdir():
        is_hidden = child.name.startswith((".", "__MACOSX"))
        if not is_hidden and (child.is_file() or (child.is_dir() and not child.is_symlink())):
            yield from _within(child)


def _is_readable(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip" or readers.may_be_transcript(path)


def _is_standard_output(file: Path) -> bool:
    with suppress(AttributeError, OSError):  # it is closed, or is no file
        return os.path.samestat(file.stat(), os.fstat(sys.stdout.fileno()))
    return False


def _distinct(files: Iterable[str]) -> list[str]:
    return list({file if file == "-" else os.path.realpath(file): file for file in files}.values())


def _names(files: list[str]) -> list[str]:
    """Each file's stem or, where two share one, as much of its path as tells it from the other."""
    paths = [Path("stdin" if file == "-" else file).absolute() for file in files]
    names, parts = [path.stem for path in paths], 0
    while max((counts := Counter(names)).values(), default=1) > 1:
        parts += 1
        if parts > max(len(path.parts) for path in paths):
            break
        names = [
            Path(*path.parts[-parts:]).as_posix() if counts[name] > 1 else name
            for name, path in zip(names, paths, strict=True)
        ]
    return [name.encode(errors="replace").decode() for name in names]


def _say(message: str) -> None:
    print(f"emotrace: {inert(message)}", file=sys.stderr)
