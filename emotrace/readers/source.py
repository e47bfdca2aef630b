"""An open input that can be read more than once, as bytes or as lines."""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import archives
from emotrace.readers.columns import Columns
from emotrace.readers.turns import NOT_TEXT

# In order of preference: nearly any bytes are valid Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SAMPLE_BYTES = 1 << 16
_HEAD_LINES = 200
_UNREADABLE = "this is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark"


@dataclass
class Source:
    name: str
    stem: str
    suffix: str
    file: IO[bytes]
    columns: Columns

    def place(self, line: int) -> str:
        """How a message about a line begins."""
        return f"{self.name}, line {line}"

    def lines(self) -> Iterator[str]:
        """The lines from the top, each ending in a line feed. One pass runs at a time."""
        self._text.seek(0)
        number = 0
        try:
            for number, line in enumerate(iter(self._text.readline, ""), 1):
                if found := NOT_TEXT.search(line):
                    fault = "a NUL byte" if found[0] == "\0" else "a stray byte"
                    raise EmotraceError(f"{self.place(number)}: {fault}, so {_UNREADABLE}")
                yield line.removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            raise EmotraceError(f"{self.name}, after line {number}: {_UNREADABLE}") from error

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, stripped. There is at least one."""
        if head := list(islice(filter(None, map(str.strip, self.lines())), _HEAD_LINES)):
            return head
        raise EmotraceError(f"{self.name}: it is empty")

    def whole(self, turns: Iterable[Turn]) -> Iterator[Conversation]:
        """The file as one conversation, or as none if it has no turns."""
        if turns := list(turns):
            yield Conversation(self.stem, turns)

    @cached_property
    def _text(self) -> IO[str]:
        from charset_normalizer import from_bytes

        # Chat is full of emoji and symbols, so no text is too messy to accept.
        matches = from_bytes(
            self._sample(), cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False
        )
        if not matches:
            raise EmotraceError(f"{self.name}: {_UNREADABLE}")
        encoding = min((match.encoding for match in matches), key=_ENCODINGS.index)
        return io.TextIOWrapper(self.file, encoding, errors="surrogateescape")

    def _sample(self) -> bytes:
        """From the first block with more than ASCII in it, to the end of a character."""
        self.file.seek(0)
        while (block := self.file.read(_SAMPLE_BYTES)) and block.isascii():
            pass
        # Two bytes of ASCII at an even offset end a character in UTF-8 and in UTF-16.
        blocks = [block]
        while not blocks[-1][-2:].isascii():
            blocks.append(self.file.read(_SAMPLE_BYTES))
        return b"".join(blocks)


@contextmanager
def opened(path: str, columns: Columns) -> Iterator[Source]:
    """Open a path, or "-" for standard input. A zip archive gives the transcript inside it."""
    name = "standard input" if path == "-" else path
    named = Path("stdin" if path == "-" else path.encode(errors="replace").decode())
    suffix = named.suffix
    with ExitStack() as stack:

        def copied(stream: IO[bytes]) -> IO[bytes]:
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, copy)
            return copy

        try:
            file = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            if path == "-" or not file.seekable():
                file = copied(file)
        except OSError as error:
            raise EmotraceError(f"{name}: {error.strerror}") from error
        if archives.is_zip(file):
            with archives.unzipped(name, file) as (member, stream):
                suffix = Path(member).suffix
                file = file if stream is file else copied(stream)
        yield Source(name, named.stem, suffix.lower(), file, columns)
