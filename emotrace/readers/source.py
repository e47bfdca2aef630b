"""An open input that can be read more than once, as bytes or as lines."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import IO

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers.reading import Reading
from emotrace.readers.tally import Tally
from emotrace.readers.turns import NOT_TEXT

_HEAD_LINES = 200
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
_UNREADABLE = "this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8"


@dataclass
class Source:
    name: str
    stem: str
    suffix: str
    file: IO[bytes]
    reading: Reading

    @property
    def tally(self) -> Tally:
        return self.reading.tally

    def place(self, line: int) -> str:
        """How a message about a line begins."""
        return f"{self.name}, line {line}"

    def lines(self) -> Iterator[str]:
        """The lines from the top, each ending in a line feed. One pass runs at a time."""
        self._text.seek(0)
        number = 0
        try:
            for number, line in enumerate(iter(self._text.readline, ""), 1):
                if "\0" in line or not line.isascii():
                    line = line.lstrip("\ufeff")
                    line = self._from_windows(number, line) if NOT_TEXT.search(line) else line
                yield line
        except UnicodeDecodeError as error:
            raise EmotraceError(f"{self.name}, after line {number}: {_UNREADABLE}") from error

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, stripped. There is at least one."""
        if head := list(islice(filter(None, map(str.strip, self.lines())), _HEAD_LINES)):
            return head
        raise EmotraceError(f"{self.name}: it is empty")

    def opening(self, size: int) -> bytes:
        self.file.seek(0)
        return self.file.read(size)

    def holding(self, lines: Iterable[str]) -> "Source":
        """This source, with other lines in place of its content."""
        return replace(self, suffix=".txt", file=io.BytesIO("\n".join(lines).encode()))

    def whole(self, turns: Iterable[Turn]) -> Iterator[Conversation]:
        """The file as one conversation, or as none if it has no turns."""
        if turns := list(turns):
            yield Conversation(self.stem, turns)

    @cached_property
    def _text(self) -> IO[str]:
        return io.TextIOWrapper(self.file, json.detect_encoding(self.opening(4)), "surrogateescape")

    def _from_windows(self, number: int, line: str) -> str:
        """Read just the bytes that are not UTF-8 as Windows-1252, which Excel saves."""
        # Western text has its accents one or two at a time.
        if "\0" in line or any(len(set(run)) > 3 for run in _STRAY_BYTES.findall(line)):
            fault = "a NUL byte" if "\0" in line else "stray bytes"
            raise EmotraceError(f"{self.place(number)}: {fault}, so {_UNREADABLE}")
        self.tally.note("bytes that are not UTF-8 are read as Windows-1252")
        line = re.sub("\udcf0\udc9f[\udc80-\udcbf]?", "\ufffd", line)  # an emoji, cut short
        return _STRAY_BYTES.sub(
            lambda run: run[0].encode(errors="surrogateescape").decode("cp1252", "replace"), line
        )
