"""Word documents, as the lines that the plain-text readers then take.

The XML is read directly, because python-docx passes over tracked insertions and content controls.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from emotrace.errors import EmotraceError
from emotrace.readers import archives
from emotrace.readers.source import Source

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_BODY = "word/document.xml"
_CELLS = ("tc", "sdt")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tab stops, tracked removals, and the second copy of a text box.
_UNSEEN = {"pPr", "del", "moveFrom", "Fallback"}


def lines(source: Source) -> list[str]:
    """A line for each paragraph, and one with tabs for each row of a table."""
    from xml.etree.ElementTree import ParseError, fromstring

    with archives.opened(source.name, source.file) as archive:
        archives.check_size(source.name, archive, [_BODY])
        content = archive.read(_BODY)
    try:
        return "".join(_text(fromstring(content))).split("\n")
    except (ParseError, RecursionError) as error:
        raise EmotraceError(
            f"{source.name}: this Word document cannot be read ({error})"
        ) from error


def _text(element: "Element") -> Iterator[str]:
    tag = _tag(element)
    if tag == "t":
        yield element.text or ""
    elif tag in _CHARACTERS:
        yield _CHARACTERS[tag]
    elif tag == "tr" and len(cells := [each for each in element if _tag(each) in _CELLS]) > 1:
        yield "\t".join(" ".join("".join(_text(cell)).split()) for cell in cells) + "\n"
    elif tag not in _UNSEEN:
        for child in element:
            yield from _text(child)
        yield "\n" if tag == "p" else ""


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2]
