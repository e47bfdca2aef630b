"""Emotions, flips and triggers for the next turns of some conversations.

A live turn and a whole file take this same path, and it looks only backwards.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from emotrace.conversation import Turn
from emotrace.results import Analysis, AnalyzedTurn, Flip, Span, Trigger
from emotrace.runtime import context
from emotrace.runtime.bundle import Bundle, Graph, Manifest
from emotrace.runtime.encoding import Encoded
from emotrace.runtime.flips import change_log_odds, flip_margin, likely_triggers
from emotrace.runtime.probability import DECIMALS, rounded, sigmoid, softmax
from emotrace.runtime.screening import Screen

_ROWS_PER_PASS = 64


@dataclass(slots=True)
class ReadTurn:
    """A turn that is not empty."""

    number: int
    position: int  # among such turns
    turn: AnalyzedTurn
    encoded: Encoded
    facts: context.TurnFacts | None = None


class Trace:
    """One conversation so far. A new turn needs only `recent` and `latest`, which stay small."""

    def __init__(self, id: str, manifest: Manifest) -> None:
        self.analysis = Analysis(id, [], [])
        self.history = context.History(manifest.graph_labels)
        self.recent: deque[ReadTurn] = deque(
            maxlen=max(manifest.context_turns, manifest.trigger_window)
        )
        self.latest: dict[str, ReadTurn] = {}
        self.screen = Screen(id) if manifest.languages else None

    @property
    def result(self) -> Analysis:
        """The model's analysis, unless the conversation so far is in another language."""
        if self.screen and self.screen.tally.is_unreadable:
            return self.screen.unread
        return self.analysis


class Step(NamedTuple):
    """A trace and its next turns. A turn's `emotion`, if it has one, is taken as given."""

    trace: Trace
    turns: Sequence[Turn]


def advance(bundle: Bundle, steps: Sequence[Step], encoded: Mapping[str, Encoded]) -> None:
    """Add each step's turns, and their flips, to its trace."""
    read: list[ReadTurn] = []
    fresh: list[tuple[int, Trace]] = []  # each new turn's place in `read`
    unreadable: list[AnalyzedTurn] = []  # traced only if their emotion is given
    for trace, turns in steps:
        read += trace.recent
        for turn in turns:
            result = AnalyzedTurn(turn.speaker, turn.text, None, {}, [], turn.time, turn.columns)
            is_readable = trace.screen is None or trace.screen.admits(turn)
            if not is_readable:
                trace.analysis.unreadable_turns += 1
                unreadable.append(result)
            if turn.text in encoded and (is_readable or turn.emotion):
                result.emotion, result.vector = turn.emotion, encoded[turn.text].vector
                result.is_given = bool(turn.emotion)
                number = len(trace.analysis.turns)
                position = trace.recent[-1].position + 1 if trace.recent else 0
                fresh.append((len(read), trace))
                read.append(ReadTurn(number, position, result, encoded[turn.text]))
                trace.recent.append(read[-1])
            trace.analysis.turns.append(result)
    if not fresh:
        return
    vectors = np.array([each.encoded.vector for each in read])
    _find_emotions(bundle, read, vectors, np.array([place for place, _ in fresh]))
    for result in unreadable:
        result.scores, result.spans, result.vector = {}, [], None
    flips = {
        place: flip
        for place, trace in fresh
        if (flip := _note(trace, read[place], bundle.manifest))
    }
    if flips and "triggers" in bundle.manifest.teaches:
        _find_triggers(bundle, read, vectors, flips)


def _run_head(head: Graph, vectors: np.ndarray, turns: np.ndarray, facts: np.ndarray) -> np.ndarray:
    """A few rows at a time, so that their neighbours' vectors stay in the processor's cache."""
    parts = (slice(start, start + _ROWS_PER_PASS) for start in range(0, len(turns), _ROWS_PER_PASS))
    return np.concatenate([head(vectors[turns[part]], facts[part])[0] for part in parts])


def _find_emotions(
    bundle: Bundle, read: list[ReadTurn], vectors: np.ndarray, new: np.ndarray
) -> None:
    labels = bundle.manifest.labels
    positions, speakers = [each.position for each in read], [each.turn.speaker for each in read]
    slots = context.neighbours(positions, speakers, new, range(-bundle.manifest.context_turns, 1))
    scores = softmax(_run_head(bundle.emotions, vectors, slots.turns, slots.relations))
    for adapter in bundle.adapters:
        scores = adapter.scores(scores, vectors[new])
    for place, row, best in zip(
        new.tolist(), rounded(scores), scores.argmax(-1).tolist(), strict=True
    ):
        turn, spans = read[place].turn, read[place].encoded.spans
        turn.scores = dict(zip(labels, row, strict=True))
        turn.emotion = turn.emotion or labels[best]
        if len(spans) > 1 and "spans" in bundle.manifest.teaches:
            turn.spans = [Span(s.start, s.end, s.text, s.emotion, s.score) for s in spans]
        else:  # the span is the turn, and the turn's emotion has its context too
            start, end = spans[0].start, spans[-1].end
            turn.spans = [Span(start, end, turn.text[start:end], labels[best], row[best])]


def _note(trace: Trace, now: ReadTurn, manifest: Manifest) -> Flip | None:
    """Enter a turn in its trace, and report its flip if it has a clear one."""
    speaker, emotion = now.turn.speaker, str(now.turn.emotion)
    now.facts = trace.history.add(speaker, now.turn.text, emotion)
    if speaker is None:
        return None
    last, trace.latest[speaker] = trace.latest.get(speaker, now), now
    if (earlier := str(last.turn.emotion)) == emotion:
        return None
    beliefs = [{str(t.emotion): 1.0} if t.is_given else t.scores for t in (last.turn, now.turn)]
    if flip_margin(earlier, emotion, *beliefs) < manifest.flip_margin:
        return None
    log_odds = manifest.flip_slope * change_log_odds(*beliefs) + manifest.flip_intercept
    score = 1.0 if last.turn.is_given and now.turn.is_given else round(sigmoid(log_odds), DECIMALS)
    if score < manifest.flip_threshold:
        return None
    trace.analysis.flips.append(Flip(now.number, last.number, speaker, earlier, emotion, [], score))
    return trace.analysis.flips[-1]


def _find_triggers(
    bundle: Bundle, read: list[ReadTurn], vectors: np.ndarray, flips: dict[int, Flip]
) -> None:
    facts, speakers = [h.facts for h in read if h.facts], [h.turn.speaker for h in read]
    window = bundle.manifest.trigger_window
    slots, features = context.candidates(facts, speakers, np.array(list(flips)), window)
    chances = _run_head(bundle.triggers, vectors, slots.turns, features)
    chances[slots.relations == context.ABSENT] = 0
    rows, columns = np.nonzero(likely_triggers(chances, bundle.manifest.trigger_thresholds))
    found = list(flips.values())
    for row, place, score in zip(
        rows.tolist(),
        slots.turns[rows, columns].tolist(),
        rounded(chances[rows, columns]),
        strict=True,
    ):
        found[row].triggers.append(Trigger(read[place].number, score))
