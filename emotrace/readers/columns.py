"""Which role a column of a table, or a key of a record, may play, going by its name."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from emotrace.errors import EmotraceError

NO_COLUMN = "none"

_LONGEST_NAME = 60
# Where a table has several names of one role, the earliest here wins. The text chooses first,
# because a "dialogue" may be what is said or where.
_USUAL_NAMES = {
    "text": """text utterance message content message_text message_body body msg sentence
        transcript transcription comment comment_text review review_text tweet feedback response
        speech said dialogue dialog contents post utt answer words line parts value nachricht texte
        texto mensaje""",
    "conversation": """conversation_id conversation conv_id convo_id dialogue_id dialog_id dialogue
        dialog chat_id chat thread_id thread session_id session ticket_id ticket call_id case_id
        meeting_id interview_id transcript_id""",
    "speaker": """speaker speaker_name speaker_label sender_name sender author_name author
        display_name name user_name from participant participant_name character interlocutor person
        who user role speaker_id sender_id author_id user_id participant_id sprecher locuteur
        hablante""",
    "time": """time timestamp date_time created_at create_time sent_at start_time start ts
        timestamp_ms created_utc created sent date""",
    "emotion": "emotion emotion_label label",
    "triggers": "triggers",
    "spans": "spans",
}
# These order and group the turns, and users do not name them.
_SUPPORTING_NAMES = {
    "id": "tweet_id message_id comment_id msg_id id_str id post_id utterance_id uuid",
    "parent": """in_response_to_tweet_id in_response_to in_response_to_id in_reply_to_status_id_str
        in_reply_to_status_id in_reply_to_tweet_id in_reply_to_id in_reply_to parent_id parent
        parent_message_id parent_comment_id parent_uuid reply_to_message_id reply_to_id reply_to""",
    "position": """turn turn_number turn_no turn_index turn_id utterance_id utterance_number
        utterance_idx sequence seq""",
    "date": "date day",
}
# Names that only hint at a role, such as "customer_message" or "from.user.displayName".
_HINTS = {
    "text": r"(\w+ ){1,2}(text|utterance|message|content|body|comment|transcript|parts)",
    "conversation": r"(\w+ )?(conv(o|ersation)?|dialog(ue)?|chat|thread|session|ticket|call|case"
    r"|meeting|interview|interaction|room|channel) (id|uuid|sid|no|nr|num|number|ref|key|#)"
    r"|conv|call|case|interview|meeting",
    "speaker": r"(?!.*\b(to|recipient|reply|parent|assigned|mentioned)\b)(\w+ )*"
    r"(speaker|sender|author|from|user|participant|creator|actor|agent|role|party|by|who|direction"
    r"|inbound|outgoing|spk|from me|client|customer|handle|nick|nickname)"
    r"( (display|real|screen|full|user))?( (name|username|nickname|id|type|label|email))?",
    "time": r"(\w+ )*(timestamp|datetime)( \w+)?|(created|sent|posted|message) (at|on|date|time)"
    r"( \w+)?|(time|date) (utc|sent)",
}


@lru_cache(maxsize=4096)
def words(name: str) -> str:
    """A name as lower-case words.

    >>> words("from.displayName"), words("Ticket #")
    ('from display name', 'ticket #')
    """
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).casefold()


def _plain(name: str) -> str:
    return re.sub(r"[\s_.:\u200b-]+", "", name).casefold()


def _is_hint(name: str, role: str) -> bool:
    return bool(re.fullmatch(_HINTS[role], words(name)))


_PLAIN_NAMES = {
    role: [name.replace("_", "") for name in names.split()]
    for role, names in (_USUAL_NAMES | _SUPPORTING_NAMES).items()
}


class Candidates(NamedTuple):
    """For each role, the columns that may play it, the best first."""

    usual: dict[str, list[str]]
    hinted: dict[str, list[str]]

    def of(self, role: str) -> list[str]:
        return self.usual.get(role, []) + self.hinted.get(role, [])

    @property
    def evidence(self) -> float:
        """How much the names look like a header."""
        return sum(1 if role in self.usual else 0.5 for role in _USUAL_NAMES if self.of(role))


class Columns:
    """The names that the user gave, and the usual names for the other roles."""

    def __init__(self, named: Mapping[str, str | None] | None = None) -> None:
        self.named = {role: str(name) for role, name in (named or {}).items() if name is not None}
        if unknown := sorted(self.named.keys() - _USUAL_NAMES.keys()):
            roles = ", ".join(_USUAL_NAMES)
            raise EmotraceError(f"{unknown[0]!r} is not a column's role. Use one of: {roles}")
        self.find = lru_cache(maxsize=256)(self._find)

    def _find(self, names: tuple[str, ...]) -> Candidates:
        spelled = {_plain(name): name for name in reversed(names)}
        found = Candidates({}, {})
        for role, name in self.named.items():
            if _plain(name) in spelled:
                found.usual[role] = [name if name in names else spelled[_plain(name)]]
        for role, usual in _PLAIN_NAMES.items():
            taken = {each[0] for other, each in found.usual.items() if other in _USUAL_NAMES}
            free = [spelled[n] for n in usual if n in spelled and spelled[n] not in taken]
            if free and role not in self.named:
                found.usual[role] = free
        taken = {name for each in found.usual.values() for name in each}
        rest = [name for name in names if len(name) <= _LONGEST_NAME and name not in taken]
        for role in _HINTS:
            hinted = [name for name in rest if _is_hint(name, role)]
            if hinted and role not in self.named:
                found.hinted[role] = sorted(hinted, key=lambda name: "name" not in words(name))
        return found

    def may_name_text(self, cell: str) -> bool:
        """A quick test, which most cells of data fail."""
        if "text" in self.named:
            return _plain(cell) == _plain(self.named["text"])
        is_short = len(cell) <= _LONGEST_NAME
        return is_short and (_plain(cell) in _PLAIN_NAMES["text"] or _is_hint(cell, "text"))

    def missing(self, place: str, role: str, names: Sequence[str]) -> EmotraceError:
        wanted = repr(self.named[role]) if role in self.named else f"for the {role}"
        return EmotraceError(
            f"{place}: there is no column {wanted} (found: {listed(names)}). "
            f"Name the right one with --{role}-column"
        )


def listed(names: Sequence[str]) -> str:
    shown = [repr(name if len(name) <= 40 else f"{name[:37]}...") for name in names[:30]]
    return ", ".join(shown) or "none"
