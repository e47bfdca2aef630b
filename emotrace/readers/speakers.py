"""Telling a speaker's name from any other words that stand before a colon."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from emotrace.conversation import Turn

LABEL = r"[^\s:：][^:：\n]{0,79}?"
# A colon with no space after it belongs to a clock time, a URL or a smiley, unless a word follows.
COLON = r"(?:\s?:(?:\s+|$|(?=[^\W\d]{2}|I\b))|：)"

_HEADINGS = frozenset(
    """note notes nb n.b. ps p.s. pps edit update warning caution important reminder tip todo
    pros cons verdict summary conclusion example source title subject date time location duration
    re fwd attendees participants agenda topic rating error reason address email phone link url
    total price status order ref reference today yesterday monday tuesday wednesday thursday friday
    saturday sunday mood""".split()  # noqa: SIM905
)
# These head a line now and then, and are people where they keep speaking.
_ALSO_PEOPLE = frozenset({"subject", "source", "price"})
_PERSON = r"(?:(?:wo)?man|boy|girl|guy|lady|kid|child|person|voice|speaker|caller|customer)"
_DESCRIBED = re.compile(
    rf"(?i){_PERSON} (?:in|on|at|with|from|behind|outside) .+"
    rf"|(?:first|second|third|another|other|unknown|unidentified|(?:fe)?male) {_PERSON}(?: \d+)?"
)
_PARTICLES = frozenset("al bin da de del der di dos du el la le of the van von and".split())  # noqa: SIM905
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
# Sentences, list items, numbered headings and dates.
_NOT_IN_NAMES = re.compile(
    r'[!?;]|^["“#*•-]|^\d+[.)] |^(?:Step|Chapter|Part|Day) \d|\d(?:,| [A-Za-z]+) \d{4}\b'
)
_REPORTED = re.compile(r"^(?:I|[Ww]e) |[ ](?:said|says|asked|told|wrote|thought|is|was)\b")
_MAX_WORDS = 5


def is_name(label: str) -> bool:
    """Whether a label is written as a name is, like "Dr. de Wit (host)" or "Boy in the Cape"."""
    if not _could_be_name(label) or label[0].islower():
        return False
    words = _ASIDE.sub("", label).split()
    is_capitalised = all(word in _PARTICLES or not word[0].islower() for word in words)
    return is_capitalised or bool(_DESCRIBED.fullmatch(" ".join(words)))


def among(labels: Sequence[str | None]) -> set[str]:
    """The labels that are speakers: those that look like names, and those that come back."""
    counts = Counter(label for label in labels if label and _could_be_name(label))
    lower_case = sum(count for label, count in counts.items() if label.islower())
    uses_handles = 2 * lower_case >= counts.total()
    names = {
        label
        for label, count in counts.items()
        if count > 1 or is_name(label) or (uses_handles and re.fullmatch(r"\S+( \d+)?", label))
    }
    known = set(map(_folded, names))
    doubtful = Counter(label for label in labels if label and label.lower() in _ALSO_PEOPLE)
    is_regular = max(counts.values(), default=0) > 1 and 3 * doubtful.total() > counts.total()
    return {label for label in counts if _folded(label) in known} | {
        label for label, count in doubtful.items() if is_regular and count > 1
    }


def may_sign(label: str, count: int) -> bool:
    """Whether the label after a timestamp is a sender, who may be saved as "Ravi plumber"."""
    is_short = len(label.split()) <= 3 and not _REPORTED.search(label)
    return is_short or is_name(label) or (count > 1 and not _REPORTED.search(label))


def is_dialogue(labels: Sequence[str | None]) -> bool:
    """Whether lines with these labels are people talking, rather than prose with a few colons."""
    speakers = among(labels)
    counts = Counter(label for label in labels if label in speakers)
    if 2 * counts.total() > len(labels):
        return True
    take_turns = sum(count > 1 for count in counts.values()) > 1
    body = (label for label in labels if (label or "").lower() not in _HEADINGS)
    opens = len(counts) > 1 and next(body) in speakers
    return (take_turns or opens) and 20 * counts.total() >= len(labels)


def unbracketed(label: str) -> str:
    """WhisperX writes "[SPEAKER_00]:"."""
    label = " ".join(label.split())
    return label[1:-1] if label.startswith("[") and label.endswith("]") and label[1:-1] else label


def spelled_alike(turns: list[Turn]) -> list[Turn]:
    """The turns with "agent", "Agent" and "Agent." as one speaker, in the commoner spelling."""
    names = {turn.speaker for turn in turns if turn.speaker}
    if len(set(map(_folded, names))) == len(names):
        return turns
    counts = Counter(turn.speaker for turn in turns if turn.speaker)
    usual = {_folded(name): name for name, _ in reversed(counts.most_common())}
    return [t._replace(speaker=usual[_folded(t.speaker)]) if t.speaker else t for t in turns]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _could_be_name(label: str) -> bool:
    return (
        len(_ASIDE.sub("", label).split()) <= _MAX_WORDS
        and label.lower() not in _HEADINGS
        and not _NOT_IN_NAMES.search(label)
        and not _REPORTED.search(label)
        and bool(re.search(r"[^\W\d]|\d{3}", label))
    )
