"""The JSON of Whisper, WhisperX, whisper.cpp and the Transformers speech pipeline."""

from typing import Any

from emotrace.conversation import Turn
from emotrace.errors import EmotraceError
from emotrace.readers.cues import Cue, attributed, merged
from emotrace.readers.tally import Tally
from emotrace.readers.turns import checked_turn

_LIST_KEYS = ("segments", "transcription", "chunks")
_SCORES = ("seek", "tokens", "temperature", "avg_logprob", "compression_ratio", "no_speech_prob")


def is_record(record: dict[str, Any]) -> bool:
    is_turn = "speaker" in record and "text" in record
    return not is_turn and _segments(record) is not None


def _segments(record: dict[str, Any]) -> list[Any] | None:
    """A list with no speech is a silent recording's, unless another list may hold the turns."""
    lists = [record[key] for key in _LIST_KEYS if isinstance(record.get(key), list)]
    if not lists:
        return None
    if spoken := [each for each in lists if any(isinstance(s, dict) and "text" in s for s in each)]:
        return spoken[0]
    others = (value for key, value in record.items() if key not in _LIST_KEYS)
    return None if any(isinstance(value, list) and value for value in others) else lists[0]


def is_segment(item: Any) -> bool:
    """Whether an item of a bare list is a timed piece of speech, rather than a row of a table."""
    match item:
        case {"text": _, "start": int() | float(), **others}:
            return others.keys() <= {"id", "end", "duration", "speaker", "words", *_SCORES}
    return False


def turns(place: str, record: dict[str, Any], tally: Tally) -> list[Turn]:
    segments = _segments(record) or []
    cues = [_cue(f"{place}, segment {at}", each) for at, each in enumerate(segments)]
    return merged(attributed(cues, tally))


def _cue(place: str, segment: Any) -> Cue:
    if not isinstance(segment, dict) or "text" not in segment:
        raise EmotraceError(f"{place}: the segment has no text")
    return Cue(place, checked_turn(place, _speaker(segment), segment["text"], _start(segment)))


def _speaker(segment: dict[str, Any]) -> Any:
    """WhisperX may name the speaker of some words but not that of their segment."""
    if (speaker := segment.get("speaker")) is not None:
        return speaker
    words = segment["words"] if isinstance(segment.get("words"), list) else []
    speakers = (each.get("speaker") for each in words if isinstance(each, dict))
    return next((speaker for speaker in speakers if speaker is not None), None)


def _start(segment: dict[str, Any]) -> Any:
    match segment:
        case {"start": start} | {"timestamps": {"from": start}} | {"timestamp": [start, _]}:
            return start
    return None
