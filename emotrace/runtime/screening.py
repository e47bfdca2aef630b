"""Keeping the model from answering for a conversation that it cannot read."""

from emotrace.conversation import Turn
from emotrace.results import Analysis, AnalyzedTurn, Flip
from emotrace.runtime.languages import Tally, detector


class Screen:
    """Follows one conversation's language.

    Any turn may change the verdict on the whole, so `unread` is kept up beside the model's own
    analysis. It holds only what needs no reading: the given emotions, and the flips between them.
    """

    def __init__(self, id: str) -> None:
        self.tally = Tally()
        self.unread = Analysis(id, [], [])
        self._latest: dict[str, int] = {}  # each speaker's last turn with a given emotion

    def admits(self, turn: Turn) -> bool:
        """Enter the next turn, and say whether it can be read if the conversation can."""
        self._enter(turn)
        self.tally.add(evidence := detector()(turn.text))
        return not evidence.is_unreadable

    def _enter(self, turn: Turn) -> None:
        turns, speaker, has_text = self.unread.turns, turn.speaker, bool(turn.text.strip())
        number, emotion = len(turns), turn.emotion if has_text else None
        turns.append(AnalyzedTurn(speaker, turn.text, emotion, {}, [], turn.time, turn.columns))
        self.unread.unreadable_turns += has_text
        if emotion and speaker is not None:
            last, self._latest[speaker] = self._latest.get(speaker, number), number
            if (earlier := str(turns[last].emotion)) != emotion:
                self.unread.flips.append(Flip(number, last, speaker, earlier, emotion, []))
