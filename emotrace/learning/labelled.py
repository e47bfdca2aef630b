"""The turns that a person labelled, each with what the model makes of it."""

import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from emotrace.analyzer import Analyzer
from emotrace.conversation import CHECKED, PREDICTED, Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.labels import canonical
from emotrace.readers import conversation_from, is_frame, read
from emotrace.readers.tally import counted
from emotrace.results import AnalyzedTurn

Progress = Callable[[int], object] | None

_UNMARKED = frozenset({"", "no", "n", "false", "0", "0.0", "-"})


class Labelled(NamedTuple):
    conversation: str
    number: int
    label: str
    turn: AnalyzedTurn
    is_correction: bool = False


class Labels(NamedTuple):
    turns: list[Labelled]
    unchecked: int  # rows whose label is only the model's
    notes: list[str]


def labelled_turns(source: Any, analyzer: Analyzer, progress: Progress = None) -> Labels:
    """From a path, a frame or conversations. Every turn is context, labelled or not."""
    source = read(source) if isinstance(source, str | os.PathLike) or is_frame(source) else source
    conversations = [conversation_from(each, str(i)) for i, each in enumerate(source)]
    given = [turn for each in conversations for turn in each.turns if turn.emotion]
    if not given:
        raise EmotraceError(
            "no turn has a label. Put labels in a column called emotion, "
            "or name theirs with --emotion-column"
        )
    wanted = [each for each in checked_only(conversations) if any(t.emotion for t in each.turns)]
    turns = _paired(wanted, analyzer, progress)
    read_turns = [each for each in turns if each.turn.emotion]
    if not read_turns:
        raise EmotraceError("every labelled turn is empty, or in a language the model cannot read")

    notes, unchecked = [], len(given) - len(turns)
    if unchecked:
        notes.append(f"Left out {counted(unchecked, 'row')} neither checked nor corrected.")
    if unread := len(turns) - len(read_turns):
        notes.append(f"Left out {counted(unread, 'turn')} with no text that the model can read.")
    if not any(map(_is_marked, given)) and any(_cell(turn, PREDICTED) for turn in given):
        notes.append(
            f"No row is marked as {CHECKED}, so every label counts, and "
            f"{sum(map(_is_correction, given)):,} of {len(given):,} were corrected. "
            f"If you read only some rows, put yes in their {CHECKED} column."
        )
    return Labels(read_turns, unchecked, notes)


def checked_only(conversations: list[Conversation]) -> list[Conversation]:
    """Once any row is marked, a label that nobody checked or corrected is only the model's."""
    if not any(turn.emotion and _is_marked(turn) for each in conversations for turn in each.turns):
        return conversations
    return [Conversation(each.id, list(map(_checked, each.turns))) for each in conversations]


def _checked(turn: Turn) -> Turn:
    counts = _cell(turn, CHECKED) is None or _is_marked(turn) or _is_correction(turn)
    return turn if counts else turn._replace(emotion=None)


def _paired(
    conversations: list[Conversation], analyzer: Analyzer, progress: Progress
) -> list[Labelled]:
    analyses = analyzer.analyze_many(conversations, progress=progress)
    return [
        Labelled(analysis.id, number, canonical(turn.emotion), found, _is_correction(turn))
        for conversation, analysis in zip(conversations, analyses, strict=True)
        for number, (turn, found) in enumerate(zip(conversation.turns, analysis.turns, strict=True))
        if turn.emotion
    ]


def _cell(turn: Turn, column: str) -> str | None:
    cells: Iterable[tuple[str, str]] = (turn.columns or {}).items()
    return next((cell.strip().lower() for name, cell in cells if name.lower() == column), None)


def _is_marked(turn: Turn) -> bool:
    return (_cell(turn, CHECKED) or "") not in _UNMARKED


def _is_correction(turn: Turn) -> bool:
    predicted = _cell(turn, PREDICTED)
    return predicted is not None and canonical(predicted) != turn.emotion
