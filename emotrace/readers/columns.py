"""Which column of a table, or key of a record, plays which role."""

import logging
import re
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from emotrace.errors import EmotraceError

# Where a table has several names of one role, the earliest here wins.
_USUAL_NAMES = {
    "conversation": """conversation_id conversation conv_id convo_id dialogue_id dialog_id dialogue
        dialog chat_id chat thread_id thread session_id session ticket_id ticket call_id case_id
        meeting_id interview_id transcript_id""",
    "speaker": """speaker speaker_name speaker_label sender_name sender author_name author
        display_name name user_name from participant participant_name character person who user
        role speaker_id sender_id author_id user_id participant_id sprecher locuteur hablante""",
    "text": """text utterance message content message_text message_body body msg sentence
        transcript transcription comment comment_text review review_text tweet feedback response
        speech said dialogue dialog line parts value nachricht texte texto mensaje""",
    "time": """time timestamp date_time created_at create_time sent_at start_time start ts date""",
    "emotion": "emotion emotion_label label",
    "triggers": "triggers",
    "spans": "spans",
}

_IGNORED_IN_NAMES = re.compile(r"[\s_.:-]+")
_log = logging.getLogger(__name__)


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return _IGNORED_IN_NAMES.sub("", name).casefold()


class Columns:
    """The names that the user gave, and the usual names for the other roles."""

    def __init__(self, named: Mapping[str, str] | None = None, strict: bool = False) -> None:
        self._strict = strict
        self.named = {role: name for role, name in (named or {}).items() if name is not None}
        if unknown := sorted(self.named.keys() - _USUAL_NAMES.keys()):
            roles = ", ".join(_USUAL_NAMES)
            raise EmotraceError(f"{unknown[0]!r} is not a column's role. Use one of: {roles}")
        self._reported: set[str] = set()
        self.find = lru_cache(maxsize=256)(self._find)

    def _find(self, names: tuple[object, ...]) -> dict[str, list[int]]:
        """For each role that is present, the positions of its columns, the best first."""
        spelled = [str(name) for name in names]
        free = {_plain(name): at for at, name in reversed(list(enumerate(spelled)))}
        found = {}
        for role, name in self.named.items():
            if _plain(str(name)) in free:
                found[role] = [spelled.index(name) if name in spelled else free[_plain(str(name))]]
        # The text chooses first, because a "dialogue" may be what is said or where.
        for role in dict.fromkeys(["text", *_USUAL_NAMES]):
            if role not in self.named:
                taken = {positions[0] for positions in found.values()}
                usual = map(_plain, _USUAL_NAMES[role].split())
                if positions := [free[n] for n in usual if n in free and free[n] not in taken]:
                    found[role] = positions
        return found

    def require(self, place: str, names: Sequence[object], roles: Iterable[str] = ()) -> None:
        """Refuse names that lack the text, or a column that the user named for one of `roles`."""
        found = self.find(tuple(names))
        for role in ("text", *(role for role in roles if role in self.named)):
            if role not in found:
                raise self.missing(place, role, names)

    def missing(self, place: str, role: str, names: Sequence[object]) -> EmotraceError:
        wanted = repr(self.named[role]) if role in self.named else f"for the {role}"
        listed = ", ".join(map(reprlib.repr, names[:20])) or "none"
        return EmotraceError(
            f"{place}: there is no column {wanted} (found: {listed}). "
            f"Name the right one with --{role}-column"
        )

    def reject(self, role: str, error: EmotraceError) -> None:
        """Refuse a bad label if the user named its column, which otherwise may be unrelated."""
        if self._strict or role in self.named:
            raise error
        if role not in self._reported:
            self._reported.add(role)
            _log.warning("%s. Such cells are not used as %s.", error, role)
