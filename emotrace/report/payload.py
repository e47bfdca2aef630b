"""The data in the page, which templates/script/data.js reads.

Turns and flips are lists, since the names of their keys would nearly double a large page.
"""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from emotrace.labels import is_negative, ordered
from emotrace.report import wording
from emotrace.report.characters import inert
from emotrace.report.concern import concerns, negative_flips, recoveries
from emotrace.report.groups import compare
from emotrace.report.palette import COLOURS, Palette
from emotrace.report.triggers import TriggerGroup, trigger_groups
from emotrace.results import Analysis, AnalyzedTurn, Flip


def payload(analyses: Sequence[Analysis], by: str | None = None) -> dict[str, Any]:
    """Of the input's other columns, which may be private, only `by` enters the page."""
    turns = (turn for analysis in analyses for turn in analysis.turns)
    scored = list(dict.fromkeys(label for turn in turns for label in turn.scores))
    palette = Palette()
    return {
        "digest": _digest(analyses),
        "labels": [
            (_text(label), COLOURS[palette[label]])
            for label in _best_first([*scored, *_shown_labels(analyses)])
        ],
        "modelLabels": [_text(label) for label in scored],
        "conversations": [_conversation(analysis, scored) for analysis in analyses],
        "triggerGroups": {
            kind: [_trigger_group(group) for group in groups]
            for kind, groups in trigger_groups(analyses)._asdict().items()
        },
        "by": by and inert(by),
        "groups": [
            group._asdict() | {"value": inert(group.value)}
            for group in (compare(analyses, by) if by else [])
        ],
    }


def _digest(analyses: Sequence[Analysis]) -> str:
    """Names the texts alone, so that a reader's labels outlast a new page or another model."""
    texts = [(analysis.id, [turn.text for turn in analysis.turns]) for analysis in analyses]
    return sha256(ascii(texts).encode()).hexdigest()


def _text(text: str | None) -> str | None:
    return text and inert(text)


def _shown_labels(analyses: Sequence[Analysis]) -> Iterator[str]:
    for analysis in analyses:
        for turn in analysis.turns:
            yield from filter(None, (turn.emotion, *(span.emotion for span in turn.spans)))


def _best_first(labels: Iterable[str]) -> list[str]:
    """Negative emotions last, with neutral just before them, so that a falling line is bad news."""
    return sorted(ordered(labels), key=lambda label: (is_negative(label), label == "neutral"))


def _conversation(analysis: Analysis, scored: list[str]) -> dict[str, Any]:
    kinds = {flip.turn: "negative" for flip in negative_flips(analysis)}
    kinds |= {flip.turn: "recovery" for flip in recoveries(analysis)}
    return {
        "id": inert(analysis.id),
        "size": wording.size(analysis),
        "turns": [_turn(turn, scored) for turn in analysis.turns],
        "flips": [_flip(flip, kinds.get(flip.turn)) for flip in analysis.flips],
        "speakers": [
            (_text(each.speaker), each.concern, each.worst_turn, each.triggers)
            for each in concerns(analysis)
        ],
    }


def _turn(turn: AnalyzedTurn, scored: list[str]) -> tuple[Any, ...]:
    percents = [round(100 * turn.scores.get(label, 0)) for label in scored if turn.scores]
    spans = [(s.start, s.end, _text(s.emotion), round(s.score, 2)) for s in turn.spans]
    said = _text(turn.speaker), inert(turn.text), _text(turn.time)
    return *said, _text(turn.emotion), percents, spans


def _flip(flip: Flip, kind: str | None) -> tuple[Any, ...]:
    triggers = sorted((trigger.turn, round(trigger.score, 2)) for trigger in flip.triggers)
    change = _text(flip.from_emotion), _text(flip.to_emotion)
    return flip.turn, *change, round(flip.score, 2), kind, wording.cause(flip), triggers


def _trigger_group(group: TriggerGroup) -> dict[str, Any]:
    examples = [(each.position, each.turn, each.flip) for each in group.examples]
    return group._asdict() | {"rate": group.rate, "examples": examples}
