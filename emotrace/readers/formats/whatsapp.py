"""WhatsApp exports from Android and iOS, in any locale."""

import re
from collections.abc import Iterator

from emotrace.conversation import Conversation, Turn
from emotrace.readers.source import Source
from emotrace.readers.stamps import DATE
from emotrace.readers.turns import checked_turn

# The gaps hold words such as "à", "klo", "下午" and "p. m.".
_GAP = r"[^\d\]]{0,20}?"
_CLOCK = r"\d{1,2}(?:[:.]| h )\d\d(?:[:.]\d\d)?"
_STAMP = rf"{DATE}{_GAP}{_CLOCK}{_GAP}|{_CLOCK}{_GAP}{DATE}"
_ANDROID = re.compile(rf"({_STAMP})\s[-–]\s")
_IOS = re.compile(rf"\[({_STAMP})\]\s")
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"))

# iOS marks its own words with U+200E in every language. Android's have to be listed.
_PLACEHOLDER = re.compile(
    r"""(?ix)
    \u200e(?!@).*
    | <[^<>]{0,40}
      (?:\b(?:omitted|attached:|(?:multi)?m[eéií]di(?:a|as|en|er|ale)\b)
        | медиа|मीडिया|媒体|メディア|미디어|وسائط)
      [^<>]{0,200}>
    | (?:image|video|audio|sticker|gif|document|contact\ card)\ omitted
    | (?:IMG|VID|PTT|AUD|STK|DOC)-\d+-WA\d+\S*\ \(.*\)
    | .*\ \((?:file\ attached|Datei\ angehängt|archivo\ adjunto|fichier\ joint|arquivo\ anexado)\)
    | .*\u200e(?:document\ omitted|\d+\ pages?\b.*)
    | (?:This\ message\ was\ deleted(?:\ by\ admin.*)? | You\ deleted\ this\ message
      | Diese\ Nachricht\ wurde\ gelöscht | Du\ hast\ diese\ Nachricht\ gelöscht
      | Se\ eliminó\ este\ mensaje | Este\ mensaje\ fue\ eliminado | Eliminaste\ este\ mensaje
      | Ce\ message\ a\ été\ supprimé | Vous\ avez\ supprimé\ ce\ message
      | Mensagem\ apagada | Ess?t?a\ mensagem\ foi\ apagada | Você\ apagou\ ess?t?a\ mensagem
      | Questo\ messaggio\ è\ stato\ eliminato | Hai\ eliminato\ questo\ messaggio
      | Dit\ bericht\ is\ verwijderd | Pesan\ ini\ (?:telah\ )?dihapus
      | Missed\ (?:group\ )?(?:voice|video)\ call | Waiting\ for\ this\ message
      | live\ location\ shared)\.?
    | location:\ https://maps\S+
    | (?-i:null)
    """
)
_TRAILING_MARK = re.compile(
    r"""(?ix)(?:
    \u200e<[^<>]{1,200}>
    | \u200e\w{1,20}\ omitted
    | <[^<>]{0,40}(?:was\ edited|bearbeitet|editó|editad|modifi|bewerkt)[^<>]{0,20}>
    )$"""
)


def read(source: Source) -> Iterator[Conversation]:
    return source.whole(_turns(source))


def recognises(source: Source) -> bool:
    style = _style(source)
    stamps = [_stamp(style, line) for line in source.head]
    has_messages = any(_sender(stamp) for stamp in stamps if stamp)
    return any(stamps[:2]) and (has_messages or "end-to-end" in source.head[0])


def _style(source: Source) -> re.Pattern[str]:
    """Going by one style keeps a chat that was pasted into a message inside that message."""
    return _IOS if any(_stamp(_IOS, line) for line in source.head[:2]) else _ANDROID


def _stamp(style: re.Pattern[str], line: str) -> re.Match[str] | None:
    return style.match(line.lstrip("\u200e\u200f"))


def _sender(stamp: re.Match[str]) -> tuple[str, str] | None:
    """The sender and the first line of a message, or None for a notice."""
    sender, *said = re.split(r":(?:\s|$)", stamp.string[stamp.end() :], maxsplit=1)
    # The colon of a notice can only be inside quotes: Ana changed the group name to "Re: cot".
    if not said or len(re.findall('["“”„«»]', sender)) % 2:
        return None
    return sender.translate(_DIRECTION_MARKS).lstrip("~"), said[0].strip()


def _turns(source: Source) -> Iterator[Turn]:
    for place, stamp, more in _entries(source):
        if stamp is None:
            yield checked_turn(place, None, "\n".join(more).strip())
        elif message := _sender(stamp):
            sender, first = message
            is_placeholder = bool(_PLACEHOLDER.fullmatch(first))
            # What follows a placeholder is its caption.
            text = "\n".join(more if is_placeholder else [first, *more]).strip()
            text = _TRAILING_MARK.sub("", text).strip()
            if text or not is_placeholder:
                yield checked_turn(place, sender, text, stamp[1])


def _entries(source: Source) -> list[tuple[str, re.Match[str] | None, list[str]]]:
    """Each stamped line, with the lines that continue it."""
    style = _style(source)
    entries: list[tuple[str, re.Match[str] | None, list[str]]] = []
    for number, line in enumerate(map(str.rstrip, source.lines()), 1):
        if stamp := _stamp(style, line):
            entries.append((source.place(number), stamp, []))
        elif entries:
            entries[-1][-1].append(line)
        elif line:
            entries.append((source.place(number), None, [line]))
    return entries
