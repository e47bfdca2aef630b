import io
from collections.abc import Callable

import pytest

from emotrace.report import write
from emotrace.results import Analysis, AnalyzedTurn, Flip, Span, Trigger


class Terminal(io.StringIO):
    def isatty(self) -> bool:
        return True


@pytest.fixture
def written(monkeypatch) -> Callable[..., str]:
    """What a format writes to a file, or to a colour terminal of so many columns."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")

    def written(format, *analyses, columns=None):
        monkeypatch.setenv("COLUMNS", str(columns))
        stream = (Terminal if columns else io.StringIO)(newline="")
        write(iter(analyses), format, stream)
        return stream.getvalue().encode().decode()

    return written


@pytest.fixture
def said() -> Callable[..., AnalyzedTurn]:
    """A turn that is one span."""

    def said(speaker, text, emotion="neutral", time=None):
        scores = {"neutral": 0.05, "joy": 0.05, "anger": 0.05, emotion: 0.9}
        spans = [Span(0, len(text), text, emotion, 0.8)]
        return AnalyzedTurn(speaker, text, emotion, scores, spans, time)

    return said


@pytest.fixture
def chat(said) -> Analysis:
    mixed = said("Zoé", "I was cross, but thanks 😊", "joy")
    mixed.spans = [
        Span(0, 12, "I was cross,", "anger", 0.7),
        Span(13, 25, "but thanks 😊", "joy", 1),
    ]
    turns = [
        said("Zoé", "Where is my order?"),
        said("Ben", "It was cancelled."),
        said("Zoé", "This is outrageous!", "anger"),
        AnalyzedTurn("Ben", "", None, {}, []),
        said("Ben", "It ships today."),
        mixed,
        said("Ben", "Lovely.", "joy"),
    ]
    flips = [
        Flip(2, 0, "Zoé", "neutral", "anger", [Trigger(1, 0.9)]),
        Flip(5, 2, "Zoé", "anger", "joy", [Trigger(4, 0.8), Trigger(5, 0.6)]),
        Flip(6, 4, "Ben", "neutral", "joy", []),
    ]
    return Analysis("chat", turns, flips)


@pytest.fixture
def everywhere(said) -> Callable[[str], Analysis]:
    """A conversation with the same text in every field that users can fill."""

    def everywhere(text):
        turns = [said(text, text, text, text), said(text, text + text, text, text)]
        turns[1].spans = [Span(at, at + len(text), text, text, 0.8) for at in (0, len(text))]
        return Analysis(text, turns, [Flip(1, 0, text, text, text, [Trigger(0, 0.9)])])

    return everywhere
