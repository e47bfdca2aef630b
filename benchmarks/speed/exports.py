"""Turns written as the JSON of each service that emotrace reads, with only the keys it needs."""

import json
import zipfile
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks.speed.documents import Writer
from benchmarks.speed.texts import Row, conversations

_EPOCH = 1_770_000_000
_MESSAGES_A_DAY = 100

Message = Callable[[int, Row], dict[str, Any]]


def _json(document: Callable[[list[Row]], object]) -> tuple[str, Writer]:
    return ".json", lambda path, rows: path.write_text(json.dumps(document(rows)))


def _each(message: Message, rows: list[Row]) -> list[dict[str, Any]]:
    return [message(*each) for each in enumerate(rows)]


def _listed(key: str, message: Message, **others: object) -> tuple[str, Writer]:
    """One conversation, whose messages are under `key`."""
    return _json(lambda rows: {**others, key: _each(message, rows)})


def _many(conversation: Callable[[str, list[Row]], object]) -> tuple[str, Writer]:
    return _json(lambda rows: [conversation(*each) for each in conversations(rows).items()])


def _date(second: int) -> str:
    return datetime.fromtimestamp(_EPOCH + second, UTC).isoformat()


def _words(rows: list[Row], *keys: str) -> list[dict[str, str]]:
    """Each word's time, speaker and text, under those three keys."""
    words = ((row.speaker, word) for row in rows for word in row.text.split())
    return [dict(zip(keys, (str(at / 4), *word), strict=True)) for at, word in enumerate(words)]


def _slack(path: Path, rows: list[Row]) -> None:
    messages = [
        {"type": "message", "user": row.speaker, "text": row.text, "ts": str(_EPOCH + at)}
        for at, row in enumerate(rows)
    ]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("users.json", "[]")
        for day, start in enumerate(range(0, len(rows), _MESSAGES_A_DAY)):
            own = messages[start : start + _MESSAGES_A_DAY]
            archive.writestr(f"general/{_date(day * 86_400)[:10]}.json", json.dumps(own))


def _messenger(at: int, row: Row) -> dict[str, Any]:
    return {"sender_name": row.speaker, "content": row.text, "timestamp_ms": (_EPOCH - at) * 1000}


def _telegram(at: int, row: Row) -> dict[str, Any]:
    return {"id": at, "type": "message", "date": _date(at), "from": row.speaker, "text": row.text}


def _discord(at: int, row: Row) -> dict[str, Any]:
    return {"author": {"name": row.speaker}, "content": row.text, "timestamp": _date(at)}


def _chatgpt(id: str, rows: list[Row]) -> object:
    def node(at: int, row: Row) -> dict[str, Any]:
        message = {"author": {"role": row.speaker}, "content": {"parts": [row.text]}}
        return {"parent": str(at - 1), "message": message}

    return {"id": id, "mapping": dict(enumerate(_each(node, rows)))}


def _claude(id: str, rows: list[Row]) -> object:
    messages = _each(lambda at, r: {"sender": ("human", "assistant")[at % 2], "text": r.text}, rows)
    return {"uuid": id, "chat_messages": messages}


def _zendesk(id: str, rows: list[Row]) -> object:
    def comment(at: int, row: Row) -> dict[str, Any]:
        return {"author_id": row.speaker, "public": True, "body": row.text, "created_at": _date(at)}

    return {"id": id, "comments": _each(comment, rows)}


def _intercom(id: str, rows: list[Row]) -> object:
    def part(at: int, row: Row) -> dict[str, Any]:
        body = f"<p>{row.text}</p>"
        return {"author": {"name": row.speaker}, "body": body, "created_at": _EPOCH + at}

    first, *parts = _each(part, rows)
    rest = {"conversation_parts": parts}
    return {"type": "conversation", "id": id, "source": first, "conversation_parts": rest}


def _ediref(id: str, rows: list[Row]) -> object:
    _, speakers, texts, emotions = zip(*rows, strict=True)
    return {"episode": id, "speakers": speakers, "utterances": texts, "emotions": emotions}


def _whisper(at: int, row: Row) -> dict[str, Any]:
    return {"start": at, "end": at + 1, "speaker": row.speaker, "text": row.text}


def _rev(at: int, row: Row) -> dict[str, Any]:
    elements = [{"type": "text", "value": word, "ts": at} for word in row.text.split()]
    return {"speaker": row.speaker, "elements": elements}


def _aws(rows: list[Row]) -> object:
    items = [
        {"alternatives": [{"content": word.pop("content")}], **word}
        for word in _words(rows, "start_time", "speaker_label", "content")
    ]
    whole = {"transcript": " ".join(row.text for row in rows)}
    return {"results": {"transcripts": [whole], "items": items}}


def _deepgram(rows: list[Row]) -> object:
    words = _words(rows, "start", "speaker", "word")
    return {"results": {"channels": [{"alternatives": [{"words": words}]}]}}


def _google(rows: list[Row]) -> object:
    words = _words(rows, "startTime", "speakerLabel", "word")
    return {"results": [{"alternatives": [{"words": words}]}]}


EXPORTS: dict[str, tuple[str, Writer]] = {
    "json": _json(lambda rows: [row._asdict() for row in rows]),
    "Slack": (".zip", _slack),
    "Messenger": _listed("messages", _messenger, participants=[{"name": "Ross"}]),
    "Telegram": _listed("messages", _telegram),
    "Discord": _listed("messages", _discord, guild={"id": "1"}, channel={"name": "general"}),
    "ChatGPT": _many(_chatgpt),
    "Claude": _many(_claude),
    "Zendesk": _many(_zendesk),
    "Intercom": _many(_intercom),
    "EDiReF": _many(_ediref),
    "Whisper": _listed("segments", _whisper),
    "Rev": _listed("monologues", _rev),
    "AWS Transcribe": _json(_aws),
    "Deepgram": _json(_deepgram),
    "ElevenLabs": _json(lambda rows: {"words": _words(rows, "start", "speaker_id", "text")}),
    "Google Speech-to-Text": _json(_google),
}
