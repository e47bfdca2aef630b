"""Joining labelled sentences, so that a model sees when not to split as well as when to."""

import random
import re
from collections.abc import Iterator, Sequence

from emotrace.corpora.records import Record
from emotrace.corpora.segmentation import assemble

ENGLISH = ("and", "and", "but", "but", "so", "though", "and then", "because", "yet")
HINGLISH = ("aur", "aur", "lekin", "par", "but", "magar", "phir bhi")
HINDI = ("और", "और", "लेकिन", "पर", "मगर", "फिर भी")
_LONGEST = 100  # characters in a sentence that is joined
_RUNS = 0.06


def join_sentences(
    records: Sequence[Record], connectives: Sequence[str], count: int
) -> Iterator[Record]:
    """Texts of a few sentences. Each next one keeps the emotion about half of the time."""
    by_emotion: dict[str, list[str]] = {}
    for record in records:
        text = record.texts[0]
        if [len(turn) for turn in record.segments] == [1] and 10 < len(text) <= _LONGEST:
            by_emotion.setdefault(record.segments[0][0].emotion, []).append(text)
    emotions, rng = list(by_emotion), random.Random(0)
    weights = [len(by_emotion[emotion]) for emotion in emotions]
    for number in range(count if emotions else 0):
        chosen = rng.choices(emotions, weights)
        for _ in range(rng.choice((1, 1, 1, 2))):
            chosen += chosen[-1:] if rng.random() < 0.35 else rng.choices(emotions, weights)
        if rng.random() < _RUNS:  # a long stretch of one feeling must not colour what follows it
            chosen[:0] = chosen[:1] * rng.randint(2, 4)
        texts = _connect([rng.choice(by_emotion[emotion]) for emotion in chosen], connectives, rng)
        text, segments = assemble(zip(texts, chosen, strict=True))
        felt = set(chosen) - {"neutral"} or {"neutral"}
        overall = felt.pop() if len(felt) == 1 else None
        key = f"join-{number}"
        yield Record(key, key, [text], [None], [overall], [list(segments)])


def _connect(texts: list[str], connectives: Sequence[str], rng: random.Random) -> list[str]:
    for i in range(1, len(texts)):
        before, after = texts[i - 1 : i + 1]
        if rng.random() < 0.5 and not before.endswith("?"):
            texts[i - 1] = before.rstrip(".!") + rng.choice((",", ",", ""))
            lowered = after[0].lower() + after[1:] if after[1].islower() else after
            texts[i] = f"{rng.choice(connectives)} {lowered}"
        elif before[-1].isalnum() and rng.random() < 0.6:
            texts[i - 1] += "."
    if rng.random() < 0.15:  # as typed in a hurry
        return [re.sub(r"[.,!]", "", text.lower()).strip() or text for text in texts]
    return texts
