"""Counting a training split."""

import hashlib
from collections import Counter
from typing import TypedDict

from emotrace.corpora.records import Batch
from emotrace.labels import ordered
from emotrace.runtime.flips import zone_start

_SPEAKERS_KEPT = 50


class Summary(TypedDict):
    """What a model knows of its training split. Plain values, since checkpoints store it."""

    labels: list[str]
    label_counts: list[int]
    speakers: list[str]  # the commonest first
    trigger_counts: list[list[int]]  # rows of: distance from the flip, in the zone, label, count
    teaches: list[str]  # the kinds of label present: emotions, spans, triggers
    digest: str


def summarise(records: Batch) -> Summary:
    emotions: Counter[str] = Counter()
    speakers: Counter[str] = Counter()
    triggers: Counter[tuple[int, int, int]] = Counter()
    for record in records:
        emotions.update(emotion for emotion in record.emotions if emotion)
        emotions.update(segment.emotion for turn in record.segments for segment in turn)
        speakers.update(speaker for speaker in record.speakers if speaker)
        zone, last = zone_start(record.speakers), len(record.texts) - 1
        triggers.update(
            (last - turn, int(turn >= zone), label)
            for turn, label in enumerate(record.triggers)
            if label is not None
        )
    labels = ordered(emotions)
    present = {
        "spans": any(any(record.segments) for record in records),
        "emotions": any(any(record.target_emotions) for record in records),
        "triggers": bool(triggers),
    }
    return Summary(
        labels=labels,
        label_counts=[emotions[label] for label in labels],
        speakers=[speaker for speaker, _ in speakers.most_common(_SPEAKERS_KEPT)],
        trigger_counts=[[*key, count] for key, count in sorted(triggers.items())],
        teaches=[kind for kind, found in present.items() if found],
        digest=hashlib.sha256(repr(list(records)).encode()).hexdigest()[:16],
    )


def skew(summary: Summary, window: int | None = None, zone_only: bool = False) -> list[int]:
    """The numbers of other turns and of triggers among the last `window` turns of each record."""
    totals = [0, 0]
    for distance, in_zone, label, count in summary["trigger_counts"]:
        if (window is None or distance < window) and (in_zone or not zone_only):
            totals[label] += count
    return totals
