"""The shared emotion vocabulary."""

from collections.abc import Iterable

EMOTIONS = ("neutral", "joy", "sadness", "anger", "fear", "surprise", "disgust", "contempt")
NEGATIVE = frozenset({"sadness", "anger", "fear", "disgust", "contempt"})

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


def ordered(labels: Iterable[str]) -> list[str]:
    """The distinct labels: ours in their usual order, then any others alphabetically."""
    distinct = set(labels)
    return [label for label in EMOTIONS if label in distinct] + sorted(distinct - set(EMOTIONS))
