import io
import sys
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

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


@pytest.fixture(scope="session")
def chats(load):
    """The texts of each conversation of a file, by its id."""

    def chats(*arguments, **options):
        return {chat.id: [turn.text for turn in chat.turns] for chat in load(*arguments, **options)}

    return chats


@pytest.fixture(scope="session")
def word():
    """A Word document of paragraphs (strings of its XML, or plain) and table rows (tuples)."""

    def paragraph(text):
        runs = text if text.startswith("<w:") else f"<w:r><w:t>{escape(text)}</w:t></w:r>"
        return "<w:p>" + runs.replace("\t", "</w:t><w:tab/><w:t>") + "</w:p>"

    def row(cells):
        inner = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells)
        return f"<w:tbl><w:tr>{inner}</w:tr></w:tbl>"

    def word(*blocks):
        body = "".join(row(each) if isinstance(each, tuple) else paragraph(each) for each in blocks)
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr("word/document.xml", f'<w:document xmlns:w="w">{body}</w:document>')
        return buffer.getvalue()

    return word


@pytest.fixture
def pipe(monkeypatch):
    """Read some bytes from standard input."""

    def pipe(content):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        return list(read("-"))

    return pipe
