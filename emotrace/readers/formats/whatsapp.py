"""WhatsApp exports from Android and iOS, in any locale."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from emotrace.conversation import Conversation, Turn
from emotrace.readers import order, speakers
from emotrace.readers.sentences import sounds_spoken, without_titles
from emotrace.readers.source import Source
from emotrace.readers.stamps import DATE, shape
from emotrace.readers.turns import checked_turn

# The gaps hold words such as "à", "klo", "下午" and "p. m.".
_GAP = r"[^\d\]]{0,20}?"
_CLOCK = r"\d{1,2}(?:[:.]| h )\d\d(?:[:.]\d\d)?"
_STAMP = rf"{DATE}{_GAP}{_CLOCK}{_GAP}|{_CLOCK}{_GAP}{DATE}"
# Messages that are copied, and not exported, have no year.
_COPIED = rf"\d\d?[./-]\d\d?\.?,? {_CLOCK}{_GAP}|{_CLOCK}{_GAP}, \d\d?[./-]\d\d?\.?"
_MARKS = "[\u200e\u200f\u202a\u202b]*"
_IOS = re.compile(rf"{_MARKS}\[({_STAMP}|{_COPIED})\]\s")
_OLD_IOS = re.compile(rf"{_MARKS}({DATE},? {_CLOCK}(?:\s?[AaPp]\.?[Mm]\.?)?):\s")
_ANDROID = re.compile(rf"{_MARKS}({_STAMP})\s[-–]\s")
_SENDER = re.compile(r"([^:]*+(?::(?!\s|$)[^:]*+)*+):(?:\s|$)")
# The colon of a notice can only be inside quotes: Ana changed the group name to "Re: cot".
_OPEN_QUOTE = re.compile(r"""\s["“„«][^"“”»]*$""")
_NOTICE = re.compile(
    r"""(?ix)\u200e | end-to-end | ende-zu-ende | extremo\ a\ extremo | bout\ en\ bout
    | ponta\ a\ ponta | security\ code | disappearing\ messages | business\ account | is\ a\ contact
    | \b(?:created|changed|deleted)\ (?:the\ |this\ |their\ )?(?:group|subject|phone\ number)
    | \b(?:un)?blocked\ this\ contact | \bjoined\ (?:using|from)\b | \bpinned\ a\ message
    | \bnow\ an\ admin | ^You\ (?:were\ )?(?:added|removed|left)\b
    | (?-i:^[~+A-Z][^.!?]{0,40}\ (?:left$|added\ [~+A-Zy]|removed\ [~+A-Zy]))"""
)
_NEVER_IN_NOTICES = re.compile(r"""[^"“„«]*?(?:[!?]|\b(?:I|my)\b)""")
_CLOSING_QUOTE = re.compile('["“”»]')
_TITLE_LINES = 4
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"))

# Android's own words have to be listed. iOS marks its own with U+200E, in every language.
_PLACEHOLDER = re.compile(
    r"""(?ix)
    Messages\ (?:and\ calls\ are|to\ this\ \w+\ are\ now\ secured\ with)\ end-to-end.*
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


class _Entry(NamedTuple):
    """A stamped line, with the lines that continue it."""

    number: int
    stamp: re.Match[str]
    sender: str | None
    first: str
    more: list[str]


def read(source: Source) -> Iterator[Conversation]:
    return source.whole(order.of_log(list(_turns(source)), source.tally))


def recognises(source: Source) -> bool:
    """Whether most stamped lines have a sender or are notices, as those of a diary do not."""
    style = _style(source)
    if not any(map(style.match, source.head[:_TITLE_LINES])):
        return False
    entries = [_entry(0, stamp) for line in source.head if (stamp := style.match(line))]
    senders = _senders(entries)
    own = sum(entry.sender in senders or _is_notice(entry, senders) for entry in entries)
    return 2 * own > len(entries)


def _style(source: Source) -> re.Pattern[str]:
    """Going by one style keeps a chat that was pasted into a message inside that message."""
    styles = (
        each
        for line in source.head[:_TITLE_LINES]
        for each in (_IOS, _OLD_IOS, _ANDROID)
        if each.match(line)
    )
    return next(styles, _ANDROID)


def _entry(number: int, stamp: re.Match[str]) -> _Entry:
    rest = stamp.string[stamp.end() :]
    if (found := _SENDER.match(rest)) and not _has_quoted_colon(rest):
        sender = found[1] if found[1].isascii() else found[1].translate(_DIRECTION_MARKS)
        return _Entry(number, stamp, sender.lstrip("~").strip(), rest[found.end() :].strip(), [])
    return _Entry(number, stamp, None, rest, [])


def _has_quoted_colon(line: str) -> bool:
    before, _, after = line.partition(":")
    return bool(_OPEN_QUOTE.search(before) and _CLOSING_QUOTE.search(after))


def _is_notice(entry: _Entry, names: Iterable[str] = ()) -> bool:
    """Whether WhatsApp wrote a line that has no sender. In any language, it names someone."""
    line = entry.stamp.string[entry.stamp.end() :]
    if _NEVER_IN_NOTICES.match(line):
        return False
    is_about_someone = not entry.more and line.lstrip("\u202a").startswith(tuple(names))
    return is_about_someone or bool(_NOTICE.search(line)) or _has_quoted_colon(line)


def _senders(entries: list[_Entry]) -> set[str]:
    counts = Counter(entry.sender for entry in entries if entry.sender)
    return {name for name, count in counts.items() if speakers.may_sign(name, count)}


def _turns(source: Source) -> Iterator[Turn]:
    above, entries = _entries(source)
    for number, line in without_titles(above, source.tally):
        yield checked_turn(source.place(number), None, line)
    senders = _senders(entries)
    # An export opens with a notice, in any language and perhaps under the chat's name. Only then
    # is it safe to take "Ana is away" for one, since other programs stamp their lines alike.
    is_export = any(
        _is_placeholder(entry) if entry.sender else _is_notice(entry) for entry in entries[:1]
    )
    names = ("+", "~", *senders) if is_export else ()
    is_opening = is_export
    for entry in entries:
        number, stamp, sender, first, more = entry
        is_opening = is_opening and sender == entries[0].sender and _is_notice(entry)
        is_opening = is_opening and not more and "\u200e" not in first
        if is_opening or (sender not in senders and _is_notice(entry, names)):
            source.tally.leave_out("notices")
            continue
        if sender not in senders:
            sender, first = None, stamp.string[stamp.end() :]
        is_placeholder = _is_placeholder(entry)
        # What follows a placeholder is its caption.
        text = "\n".join(more if is_placeholder else [first.lstrip("\u200e"), *more]).strip()
        if text.endswith((">", "omitted")):
            text = _TRAILING_MARK.sub("", text).strip()
        if text or not is_placeholder:
            yield checked_turn(source.place(number), sender, text.rstrip("\u202c"), stamp[1])
        else:
            source.tally.leave_out("media, deleted messages and notices")


def _is_placeholder(entry: _Entry) -> bool:
    first, line = entry.first, entry.stamp.string
    if first.startswith("\u200e") and entry.stamp.re is not _ANDROID and first[1:2] != "@":
        # People who mix scripts start their own messages with the mark too.
        return line.count("\u200e") > 1 or not sounds_spoken(re.sub(r"^.You\b|“.*”", "", first))
    return bool(_PLACEHOLDER.fullmatch(first.lstrip("\u200e")))


def _entries(source: Source) -> tuple[list[tuple[int, str]], list[_Entry]]:
    """The lines above the first stamp, and the entries."""
    style = _style(source)
    first = [_entry(0, stamp) for line in source.head if (stamp := style.match(line))]
    spellings = Counter(_spelling(entry) for entry in first if entry.sender)
    usual = max(spellings, key=spellings.__getitem__, default=None)
    known = {entry.sender for entry in first if entry.sender and _spelling(entry) == usual}
    above, entries = [], list[_Entry]()
    for number, line in enumerate(map(str.rstrip, source.lines()), 1):
        entry = _entry(number, stamp) if (stamp := style.match(line)) else None
        # A date that someone typed into a message is seldom spelled as WhatsApp spells it.
        if entry and (entry.sender in known or not entries or _spelling(entry) == usual):
            entries.append(entry)
        elif entries:
            entries[-1].more.append(line)
        else:
            above.append((number, line))
    return above, entries


def _spelling(entry: _Entry) -> str:
    """A stamp's punctuation, which is the same all day."""
    return re.sub(r"[^0,/:.،-]", "", shape(entry.stamp[1]))
