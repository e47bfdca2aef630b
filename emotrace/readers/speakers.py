"""Telling a speaker's name from any other words that stand before a colon."""

import re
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
_PARTICLES = frozenset("al bin da de del der di dos du el la le of the van von and".split())  # noqa: SIM905
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
# Sentences, list items, numbered headings and dates.
_NOT_IN_NAMES = re.compile(
    r'[!?;]|^["“#*•-]|^\d+[.)] |^(?:Step|Chapter|Part|Day) \d|\d(?:,| [A-Za-z]+) \d{4}\b'
)
_REPORTED = re.compile(r"^(?:I|[Ww]e) |[ ](?:said|says|asked|told|wrote|thought|is|was)\b")
_MAX_WORDS = 5


def is_name(label: str) -> bool:
    """Whether a label is written as a name is, like "SPEAKER_01" or "Dr. de Wit (host)"."""
    words = _ASIDE.sub("", label).split()
    return (
        _could_be_name(label)
        and not label[0].islower()
        and all(word in _PARTICLES or not word[0].islower() for word in words)
    )


def among(labels: Sequence[str | None]) -> set[str]:
    """The labels that are speakers: those that look like names, and those that come back."""
    counts = Counter(label for label in labels if label and _could_be_name(label))
    lower_case = sum(count for label, count in counts.items() if label.islower())
    uses_handles = 2 * lower_case >= counts.total()
    return {
        label
        for label, count in counts.items()
        if count > 1 or is_name(label) or (uses_handles and re.fullmatch(r"\S+( \d+)?", label))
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
    """The turns with "agent" and "Agent" as one speaker, in the commoner spelling."""
    names = {turn.speaker for turn in turns if turn.speaker}
    if len({name.casefold() for name in names}) == len(names):
        return turns
    counts = Counter(turn.speaker for turn in turns if turn.speaker)
    usual = {name.casefold(): name for name, _ in reversed(counts.most_common())}
    return [t._replace(speaker=usual[t.speaker.casefold()]) if t.speaker else t for t in turns]


def _could_be_name(label: str) -> bool:
    return (
        len(_ASIDE.sub("", label).split()) <= _MAX_WORDS
        and label.lower() not in _HEADINGS
        and not _NOT_IN_NAMES.search(label)
        and not _REPORTED.search(label)
        and bool(re.search(r"[^\W\d]|\d{3}", label))
    )
