"""Reading an LLM's tagged sentences (Levin et al., 2024, section 5.1).

A reply holds pairs of lines, among any amount of chatter:

    Sentence: We won, but my knee hurts.
    Emotions: <Happy-Start>We won,<Happy-End><Sad-Start>but my knee hurts.<Sad-End>
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from emotrace.conversation import Segment
from emotrace.corpora.segmentation import assemble
from emotrace.labels import canonical

# Each emotion that a tag may name, with its spelling in the tags and in the authors' JSON.
TAG_NAMES = {
    canonical(name): name
    for name in ("Neutral", "Happy", "Sad", "Angry", "Fearful", "Surprised", "Disgusted")
}

_LINE = re.compile(r"[\W\d]*(?:(?P<sentence>sentence)|emotions?)[ \d*]*:\**(?P<rest>.*)", re.I)
_TAG = re.compile(r"<(\w+)-(start|end)>", re.I)
# One mark between letters stays inside the word, as in "year-long" and "6:30". A dash does not.
_WORD = re.compile(r"[^\W_]+(?:[^\w\s–—…][^\W_]+)*")

# Applied in order to a lower-case word. Any other "'s" is taken for a possessive.
_CONTRACTIONS = [
    (re.compile(pattern), expansion)
    for pattern, expansion in [
        (r"^can't\b", "cannot"),
        (r"^won't\b", "will not"),
        (r"^shan't\b", "shall not"),
        (r"^ain't$", "are not"),
        (r"^let's$", "let us"),
        (r"^o'clock$", "of the clock"),
        (r"^(he|she|it|that|there|here|who|what|where|when|why|how)'s$", r"\1 is"),
        (r"n't\b", " not"),
        (r"'m\b", " am"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
    ]
]


class Example(NamedTuple):
    """A sentence as it was written, and its segments in order."""

    text: str
    segments: tuple[Segment, ...]

    def normalised(self) -> "Example":
        pieces = ((normalise(self.text[a:b]), emotion) for a, b, emotion in self.segments)
        return Example(*assemble(pieces))


class Rejection(StrEnum):
    """The rules, in the order in which they are tried."""

    MISSING_LINE = "missing_line"
    BROKEN_TAGS = "broken_tags"
    UNKNOWN_EMOTION = "unknown_emotion"
    REPEATED_EMOTION = "repeated_emotion"
    EMPTY_SEGMENT = "empty_segment"
    WORDS_DIFFER = "words_differ"


def normalise(text: str) -> str:
    """Spell a text as the corpus does: lower case, contractions expanded, no punctuation.

    >>> normalise("I can't find Ana's year-old cat, and I'm scared!")
    'i cannot find anas yearold cat and i am scared'
    """
    return " ".join(word for word, _ in _words(text))


def parse(reply: str) -> Iterator[Example | Rejection]:
    """Yield each example that a reply attempts, or else the first rule that it breaks."""
    sentence = None
    for line in filter(None, map(_LINE.match, reply.splitlines())):
        if line["sentence"]:
            if sentence is not None:
                yield Rejection.MISSING_LINE
            sentence = line["rest"].strip()
        else:
            yield Rejection.MISSING_LINE if sentence is None else _example(sentence, line["rest"])
            sentence = None
    if sentence is not None:
        yield Rejection.MISSING_LINE


def _example(sentence: str, tagged: str) -> Example | Rejection:
    tags = list(_TAG.finditer(tagged))
    pairs = list(zip(tags[::2], tags[1::2], strict=False))
    if not tags or len(tags) % 2 or not all(_closes(*pair) for pair in pairs):
        return Rejection.BROKEN_TAGS
    emotions = [canonical(opening[1]) for opening, _ in pairs]
    if not set(emotions) <= TAG_NAMES.keys():
        return Rejection.UNKNOWN_EMOTION
    if len(set(emotions)) < len(emotions):
        return Rejection.REPEATED_EMOTION
    parts = [normalise(tagged[opening.end() : closing.start()]) for opening, closing in pairs]
    if not all(parts):
        return Rejection.EMPTY_SEGMENT
    return _align(sentence, parts, emotions)


def _closes(opening: re.Match[str], closing: re.Match[str]) -> bool:
    edges = (opening[2].lower(), closing[2].lower())
    return edges == ("start", "end") and canonical(opening[1]) == canonical(closing[1])


def _align(sentence: str, parts: list[str], emotions: list[str]) -> Example | Rejection:
    """Find normalised parts in the sentence as it was written."""
    if " ".join(parts) != normalise(sentence):
        return Rejection.WORDS_DIFFER
    offsets = [offset for _, offset in _words(sentence)]
    firsts = list(accumulate((len(part.split()) for part in parts[:-1]), initial=0))
    if any(offsets[first] == offsets[first - 1] for first in firsts[1:]):
        return Rejection.WORDS_DIFFER  # "I" and "am" cannot share out "I'm"
    starts = [offsets[first] for first in firsts]
    ends = [len(sentence[:limit].rstrip()) for limit in [*starts[1:], len(sentence)]]
    return Example(sentence, tuple(map(Segment, starts, ends, emotions)))


def _words(text: str) -> Iterator[tuple[str, int]]:
    """Yield each normalised word with the offset of the written word that it comes from."""
    for written in _WORD.finditer(text):
        spelling = written[0].lower().replace("’", "'")
        if "'" in spelling:
            for contraction, expansion in _CONTRACTIONS:
                spelling = contraction.sub(expansion, spelling)
        for word in re.sub(r"[^\w ]", "", spelling).split():
            yield word, written.start()
