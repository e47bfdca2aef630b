"""The terminal view of many conversations: who needs a look, why, and how groups compare."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from emotrace.report import table
from emotrace.report.concern import Concern, concerns, is_upset, level
from emotrace.report.groups import compare
from emotrace.report.terminal import (
    WIDEST_COLUMN,
    grid,
    one_line,
    shortened,
    width_of,
    write_sections,
)
from emotrace.report.triggers import TriggerGroup, trigger_groups
from emotrace.results import Analysis

_QUOTE = 120


def write(analyses: Sequence[Analysis], stream: TextIO, per: str, by: str | None) -> None:
    width = width_of(stream)
    if per == "turn":
        table.write(analyses, stream)
    else:
        triggers = trigger_groups(analyses)
        sections = (
            _concerns(analyses, width),
            _triggers("Before a negative flip", triggers.negative, width),
            _triggers("Before a recovery", triggers.recovery, width),
        )
        write_sections(sections, stream)
    if by is not None:
        stream.write("\n")
        write_groups(analyses, by, stream)


def write_groups(analyses: Sequence[Analysis], column: str, stream: TextIO) -> None:
    rows = [
        (
            shortened(group.value, 2 * WIDEST_COLUMN) or "(none)",
            *(f"{count:,}" for count in (len(group.positions), group.turns)),
            _fraction(group.concern),
            *(f"{count:,}" for count in (group.negative_flips, group.recoveries)),
        )
        for group in compare(analyses, column)
    ]
    header = (column, "conversations", "turns", "concern", "negative flips", "recoveries")
    lines = grid([header, *rows], "<>>>>>", width_of(stream))
    write_sections([[f"By {one_line(column)}", *lines]], stream)


def _concerns(analyses: Sequence[Analysis], width: int) -> Iterator[str]:
    found = [(each, analysis) for analysis in analyses for each in concerns(analysis)]
    rows = [("conversation", "speaker", "turns", "concern", "began", "ended", "worst turn")]
    for each, analysis in sorted(found, key=lambda pair: -level(pair[0])):
        worst, *causes = _quotes(each, analysis) or [""]
        speaker = shortened(each.speaker or "", WIDEST_COLUMN)
        moods = each.first_emotion or "", each.last_emotion or ""
        rows.append(
            (each.conversation, speaker, f"{each.turns:,}", _fraction(each.concern), *moods, worst)
        )
        rows += [("", "", "", "", "", "", f"↳ after {cause}") for cause in causes]
    yield "Concern, the highest first"
    yield from grid(rows, "<<>><<~", width)


def _quotes(concern: Concern, analysis: Analysis) -> list[str]:
    """The worst turn, if it is a bad one, and the other turns that triggered it."""
    worst = concern.worst_turn
    if worst is None or not is_upset(analysis.turns[worst]):
        return []
    numbers = dict.fromkeys([worst, *concern.triggers])
    return [f"{number}: {shortened(analysis.turns[number].text, _QUOTE)}" for number in numbers]


def _triggers(title: str, groups: list[TriggerGroup], width: int) -> Iterator[str]:
    rows = [("flips", "said", "rate", "such as")]
    for group in groups:
        first, *others = (shortened(each.text, _QUOTE) for each in group.examples)
        rows.append((f"{group.flips:,}", f"{group.turns:,}", f"{group.rate:.0%}", first))
        rows += [("", "", "", other) for other in others]
    if groups:
        yield title
        yield from grid(rows, ">>>~", width)


def _fraction(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}"
