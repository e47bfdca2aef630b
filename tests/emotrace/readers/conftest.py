import io
import sys
from pathlib import Path

import pytest

from emotrace.errors import EmotraceError
from emotrace.readers import read


@pytest.fixture(scope="session")
def transcripts():
    return Path(__file__).parent / "transcripts"


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Read some text or bytes as a file of a given name."""
    folder = tmp_path_factory.mktemp("input")

    def load(content, name="chat.txt", **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read(path, **options))

    return load


@pytest.fixture(scope="session")
def said(load):
    """The (speaker, text) pairs of a file with one conversation."""

    def said(*arguments, **options):
        (conversation,) = load(*arguments, **options)
        return [(turn.speaker, turn.text) for turn in conversation.turns]

    return said


@pytest.fixture(scope="session")
def refusal(load):
    """The message with which a file is refused."""

    def refusal(*arguments, **options):
        with pytest.raises(EmotraceError) as caught:
            load(*arguments, **options)
        return str(caught.value)

    return refusal


@pytest.fixture
def pipe(monkeypatch):
    """Read some bytes from standard input."""

    def pipe(content):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        return list(read("-"))

    return pipe
