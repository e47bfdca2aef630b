"""Telling what someone said from the lines that a transcript puts around it."""

import re
from collections.abc import Iterable, Iterator

from emotrace.readers.tally import Tally

_SENTENCE_END = re.compile(r"""[.!?…。！？।☀-➿\U0001f300-\U0001faff]["'”’)\]\ufe0f]*$""")
_PERSONAL = re.compile(r"[!?☀-➿\U0001f300-\U0001faff]|\b(?:I|[Mm]y|me|[Ww]e|[Yy]ou)\b")
_NOTICE = re.compile(
    r"Transcribed by https://otter\.ai|(?!I |[Ww]e )[^:.!?]{1,80} (?:started|stopped) transcription"
    r"|(?:Transcription|Meeting) ended after [\d:]+\W*"
    r"|This editable transcript was computer generated .*"
)
_LONGEST_TITLE_WORDS = 12


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def sounds_spoken(text: str) -> bool:
    """Whether a text has what programs do not write: "I", an exclamation, an emoji."""
    return bool(_PERSONAL.search(text))


def is_notice(line: str) -> bool:
    """Whether Otter, Teams or Meet wrote this line."""
    is_likely = "ranscri" in line or "ended" in line
    return is_likely and bool(_NOTICE.fullmatch(" ".join(line.split())))


def without_titles(lines: Iterable[tuple[int, str]], tally: Tally) -> Iterator[tuple[int, str]]:
    """Of the numbered lines above the first speaker, those that may be speech."""
    for number, line in lines:
        if is_notice(line := line.strip()):
            tally.leave_out("notices")
        elif line and is_title(line):
            tally.leave_out("title lines")
        elif line:
            yield number, line


def is_title(line: str) -> bool:
    """A title, a date, or a list of people or keywords."""
    if ends_sentence(line) or sounds_spoken(line):
        return False
    words, commas = len(line.split()), line.count(",")
    is_list = commas > 1 and words <= 3 * (commas + 1)
    return is_list or (words <= _LONGEST_TITLE_WORDS and not line[0].islower())
