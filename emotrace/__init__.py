"""Emotion spans, emotion flips and their triggers."""

from emotrace import notebook  # noqa: F401
from emotrace.analyzer import Analyzer, Live, Update
from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import read
from emotrace.results import Analysis, AnalyzedTurn, Flip, Span, Trigger

__all__ = [
    "Analysis",
    "AnalyzedTurn",
    "Analyzer",
    "Conversation",
    "EmotraceError",
    "Flip",
    "Live",
    "Span",
    "Trigger",
    "Turn",
    "Update",
    "read",
]
