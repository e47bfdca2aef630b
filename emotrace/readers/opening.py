"""From a path to its sources: a file, standard input, or the transcripts of an export."""

import io
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from emotrace.errors import EmotraceError
from emotrace.readers import archives, exports
from emotrace.readers.reading import Reading
from emotrace.readers.source import Source


def sources(path: str, stem: str | None, reading: Reading) -> Iterator[Source]:
    """Each source stays open until the next is asked for."""
    name = "standard input" if path == "-" else path
    named = Path("stdin" if path == "-" else path.encode(errors="replace").decode())
    stem = stem or named.absolute().stem
    with ExitStack() as stack:
        try:
            if path != "-" and exports.is_export(folder := Path(path)):
                names = [each.relative_to(folder).as_posix() for each in folder.rglob("*.json")]
                found = exports.transcripts(names, stem)
                yield from _members(name, found, lambda each: (folder / each).open("rb"), reading)
                return
            file = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            if path == "-" or not file.seekable():
                file = stack.enter_context(_copied(file))
        except OSError as error:
            raise EmotraceError(f"{name}: {error.strerror}") from error
        if not archives.is_zip(file) or archives.document_kind(name, file):
            yield Source(name, stem, named.suffix.lower(), file, reading)
            return
        with archives.opened(name, file) as archive:
            names = [each.filename for each in archive.infolist() if not each.is_dir()]
            if not (found := exports.transcripts(names, stem)):
                raise EmotraceError(f"{name}: this zip archive holds no transcript")
            used = [member for each in found for member in each.files]
            archives.check_size(name, archive, {*used, *filter(None, [found[0].users])})
            reading.tally.leave_out("other files in the archive", len(names) - len(used))
            yield from _members(name, found, archive.open, reading)


def _members(
    name: str, found: list[exports.Transcript], open: Callable[[str], IO[bytes]], reading: Reading
) -> Iterator[Source]:
    def loaded(member: str) -> Any:
        with open(member) as stream:
            try:
                return json.load(stream)
            except (ValueError, RecursionError) as error:
                raise EmotraceError(
                    f"{name}, {member}: this is not valid JSON ({error})"
                ) from error

    users = loaded(found[0].users) if found and found[0].users else None
    for stem, files, is_in_pieces, _ in found:
        place = name if len(found) == 1 else f"{name}, {files[0]}"
        if is_in_pieces:
            content = json.dumps(_joined([loaded(each) for each in files]) | {"users": users})
            yield Source(place, stem, ".json", io.BytesIO(content.encode()), reading)
        else:
            with open(files[0]) as stream, _copied(stream) as file:
                yield Source(place, stem, PurePosixPath(files[0]).suffix.lower(), file, reading)


def _joined(pieces: list[Any]) -> dict[str, Any]:
    """One record with the messages of all the pieces, which are lists or hold one."""
    records = [each if isinstance(each, dict) else {"messages": each} for each in pieces]
    lists = [each["messages"] for each in records if isinstance(each.get("messages"), list)]
    return records[0] | {"messages": [message for each in lists for message in each]}


@contextmanager
def _copied(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        yield copy
