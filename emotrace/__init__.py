"""Emotion spans, emotion flips and their triggers."""

from emotrace import notebook  # noqa: F401
from emotrace.analyzer import Analyzer, Live, Update
from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.learning.adaptation import Adaptation, adapt
from emotrace.learning.evaluation import Evaluation, evaluate
from emotrace.readers import read
from emotrace.results import Analysis, AnalyzedTurn, Flip, Span, Trigger

__all__ = [
    "Adaptation",
    "Analysis",
    "AnalyzedTurn",
    "Analyzer",
    "Conversation",
    "EmotraceError",
    "Evaluation",
    "Flip",
    "Live",
    "Span",
    "Trigger",
    "Turn",
    "Update",
    "adapt",
    "evaluate",
    "read",
]
