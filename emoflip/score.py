"""`emotrace score`: a predictions file against a gold file, with the metrics of training."""

import argparse
import json
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from emoflip.metrics import EmotionScores, TriggerScores
from emoseg.metrics import SegmentScores
from emotrace.corpora.ediref import parse_trigger, read_dialogues
from emotrace.corpora.parsing import parse_emotion, read_text
from emotrace.corpora.records import Pair, Prediction, Record
from emotrace.corpora.segmentation import read_sentences
from emotrace.errors import EmotraceError
from emotrace.labels import EMOTIONS
from emotrace.results import Span
from emotrace.training.metrics import RecordMetric


def _sentences(gold: Path, answers: Path) -> list[Pair]:
    records = read_sentences(gold, None)
    predicted = {record.id: record for record in read_sentences(answers, None)}
    if odd := predicted.keys() ^ {record.id for record in records}:
        raise EmotraceError(f"record {min(odd)} is in only one of {gold} and {answers}")
    pairs = []
    for record in records:
        answer = predicted[record.id]
        segments = answer.segments[0] if answer.segments else []
        spans = [Span(a, b, answer.texts[0][a:b], emotion, 1.0) for a, b, emotion in segments]
        pairs.append((record, Prediction(spans=[spans])))
    return pairs


def _answers(path: Path, records: list[Record], parse: Callable[[str], Any]) -> list[list[Any]]:
    """A file of one label a line, cut to the records' lengths."""
    labels = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        try:
            labels += [parse(line)] if line.strip() else []
        except EmotraceError as error:
            raise EmotraceError(f"{path}, line {number}: {error}") from None
    if len(labels) != (turns := sum(len(record.texts) for record in records)):
        raise EmotraceError(f"{path}: has {len(labels)} labels, but there are {turns} gold turns")
    remaining = iter(labels)
    return [list(islice(remaining, len(record.texts))) for record in records]


def _emotions(gold: Path, answers: Path) -> list[Pair]:
    records = read_dialogues(gold, None, flips=False)
    known = dict.fromkeys([*EMOTIONS, *(e for record in records for e in record.emotions if e)])
    labels = _answers(answers, records, lambda line: parse_emotion(line, known))
    return [(r, Prediction(emotions=each)) for r, each in zip(records, labels, strict=True)]


def _triggers(gold: Path, answers: Path) -> list[Pair]:
    records = read_dialogues(gold, None, flips=True)
    labels = _answers(answers, records, lambda line: parse_trigger(line) or 0)
    return [(r, Prediction(triggers=each)) for r, each in zip(records, labels, strict=True)]


_KINDS: dict[str, tuple[Callable[[Path, Path], list[Pair]], type[RecordMetric]]] = {
    "spans": (_sentences, SegmentScores),
    "emotions": (_emotions, EmotionScores),
    "triggers": (_triggers, TriggerScores),
}


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("emotrace score", description="Print scores as JSON.")
    parser.add_argument("kind", choices=_KINDS)
    parser.add_argument("gold", type=Path, help="the segmentation corpus's JSON, or an EDiReF file")
    parser.add_argument("predictions", type=Path, help="the same JSON, or one label a line")
    options = parser.parse_args(arguments)
    read, metric = _KINDS[options.kind]
    pairs = [pair for pair in read(options.gold, options.predictions) if metric.applies(pair[0])]
    if not pairs:
        raise EmotraceError(f"{options.gold}: has no {options.kind} to score against")
    scores = metric.score(pairs)
    print(json.dumps({name: value for name, value in scores.items() if name != "masked"}))
