"""Which sentences the corpus keeps, and where each goes."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from emotrace.corpora.replies import Example
from emotrace.errors import EmotraceError

VAL_SHARE = 0.05
TEST_SHARE = 0.20


def distinct(examples: Iterable[Example]) -> list[Example]:
    """The first example of each sentence, however the others tag it."""
    firsts: dict[str, Example] = {}
    for example in examples:
        firsts.setdefault(example.text, example)
    return list(firsts.values())


def emotion_counts(examples: Iterable[Example]) -> dict[int, Counter[str]]:
    """How often each emotion occurs, among the sentences of each number of segments."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for _, segments in examples:
        counts[len(segments)].update(segment.emotion for segment in segments)
    return dict(sorted(counts.items()))


def balance(examples: list[Example], quantiles: Sequence[float], seed: int) -> list[Example]:
    """Thin out the common emotions (section 4.2).

    Among sentences of k segments, N_keep is the k-th of `quantiles` (or else the last) of the
    emotions' counts. A sentence stays with the product, over its emotions, of
    min(1, N_keep / N_emotion).
    """
    chance = {}
    for length, counts in emotion_counts(examples).items():
        keep = np.quantile(list(counts.values()), quantiles[:length][-1])
        chance[length] = {emotion: min(1, keep / count) for emotion, count in counts.items()}
    draw = random.Random(seed)
    return [
        Example(text, segments)
        for text, segments in examples
        if draw.random() < math.prod(chance[len(segments)][s.emotion] for s in segments)
    ]


def split(examples: list[Example], seed: int) -> dict[str, list[Example]]:
    """Deal the examples at random into train, val and test, none of them empty."""
    if len(examples) < 3:
        raise EmotraceError(
            f"Train, val and test need a sentence each, and the corpus has {len(examples)}. "
            "report.json shows which rules dropped the rest."
        )
    shuffled = random.Random(seed).sample(examples, len(examples))
    val, test = (max(1, round(share * len(examples))) for share in (VAL_SHARE, TEST_SHARE))
    return {
        "train": shuffled[val + test :],
        "val": shuffled[:val],
        "test": shuffled[val : val + test],
    }
