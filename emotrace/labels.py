"""The shared emotion vocabulary."""

from collections.abc import Iterable
from functools import lru_cache

EMOTIONS = ("neutral", "joy", "sadness", "anger", "fear", "surprise", "disgust", "contempt")
NEGATIVE = frozenset({"sadness", "anger", "fear", "disgust", "contempt"})

# Labels of other sets, by the negative emotion that each is a kind of.
_KINDS = {
    label: emotion
    for emotion, labels in {
        "anger": """upset negative frustrated frustration annoyed annoyance irritated irritation
            furious hostile rude complaint dissatisfied impatient""",
        "sadness": """unhappy disappointed disappointment hurt grief lonely depressed guilt guilty
            shame ashamed""",
        "fear": """afraid scared anxious anxiety worried worry nervous stressed stress distressed
            distress""",
    }.items()
    for label in labels.split()
}

_SPELLINGS = {
    "happy": "joy",
    "happiness": "joy",
    "joyful": "joy",
    "sad": "sadness",
    "angry": "anger",
    "fearful": "fear",
    "surprised": "surprise",
    "disgusted": "disgust",
    "contemptuous": "contempt",
}


def canonical(label: str) -> str:
    """Spell a label as the vocabulary does. A label from another set is only lower-cased."""
    label = label.strip().lower()
    return _SPELLINGS.get(label, label)


@lru_cache(maxsize=256)
def negative_kind(label: str | None) -> str | None:
    """The emotion in NEGATIVE that a label is, or is a kind of.

    >>> negative_kind("Frustrated"), negative_kind("calm")
    ('anger', None)
    """
    label = canonical(label or "")
    return label if label in NEGATIVE else _KINDS.get(label)


def is_negative(label: str | None) -> bool:
    return negative_kind(label) is not None


def ordered(labels: Iterable[str]) -> list[str]:
    """The distinct labels: ours in their usual order, then any others alphabetically."""
    distinct = set(labels)
    return [label for label in EMOTIONS if label in distinct] + sorted(distinct - set(EMOTIONS))
