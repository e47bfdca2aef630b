"""Scoring emotions and spans."""

from collections.abc import Iterable, Sequence

from sklearn.metrics import f1_score

from benchmarks.outside.corpora import UPSET, Dialogue
from emotrace import Analysis, Analyzer
from emotrace.labels import NEGATIVE

_MERGED = {"disgust": "anger", "contempt": "anger"}


def merged(emotion: str | None) -> str:
    """Corpora draw the lines between anger, disgust and contempt differently, so they are one."""
    return _MERGED.get(str(emotion), str(emotion))


def macro_f1(gold: Sequence[str], found: Sequence[str | None]) -> float:
    """Over the corpus's classes. Any other answer is neutral, or wrong if there is no such class.

    Where customers are only upset or not, it is the F1 of upset, which any negative emotion finds.

    >>> macro_f1(["anger", "neutral"], ["contempt", "fear"])
    1.0
    """
    if UPSET in gold:
        return f1_score([g == UPSET for g in gold], [each in NEGATIVE for each in found])
    classes = sorted(set(map(merged, gold)))
    answers = [each if each in classes else "neutral" for each in map(merged, found)]
    return f1_score(list(map(merged, gold)), answers, labels=classes, average="macro")


def emotion_scores(dialogues: list[Dialogue], analyses: Iterable[Analysis]) -> dict[str, float]:
    pairs = [
        (turn.emotion, found.emotion)
        for dialogue, analysis in zip(dialogues, analyses, strict=True)
        for turn, found in zip(dialogue, analysis.turns, strict=True)
        if turn.emotion
    ]
    gold, answers = zip(*pairs, strict=True)
    return {"f1": macro_f1(gold, answers), "turns": len(pairs)}


def join_scores(analyzer: Analyzer, pairs: list[tuple[str, str]]) -> dict[str, float]:
    """How often a span opens where two comments meet, and how often one comment alone is cut."""
    joined = analyzer.analyze_many([f"{first} {second}"] for first, second in pairs)
    found = sum(
        len(first) + 1 in {span.start for span in analysis.turns[0].spans}
        for (first, _), analysis in zip(pairs, joined, strict=True)
    )
    alone = analyzer.analyze_many([first] for first, _ in pairs)
    cut = sum(len(analysis.turns[0].spans) > 1 for analysis in alone)
    return {"found": found / len(pairs), "cut_alone": cut / len(pairs), "pairs": len(pairs)}
