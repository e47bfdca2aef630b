"""Which column plays which role, going by its name and by what it holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from emotrace.errors import EmotraceError
from emotrace.readers.columns import NO_COLUMN, Candidates, listed, words
from emotrace.readers.reading import Reading

SAMPLE_ROWS = 100

_SHOWN_ROLES = ("conversation", "speaker", "time", "text", "emotion", "triggers", "spans")
_CODE = re.compile(r"[\w#./:+-]*\d[\w./:+-]*|[\d\s:./-]+|(?i:true|false)")
_PARTY = re.compile(
    r"(?i)(customer|client|caller|visitor|guest|user|human|agent|admin|operator|support|assistant"
    r"|bot|therapist|counsell?or|doctor|patient|interviewer|interviewee|moderator|respondent|teacher"
    r"|student|tutor|inbound|outbound|incoming|outgoing)([ _-]?\d*)|.*(speaker|spk|agent)[ _-]?\w"
)
_NOT_ABOUT_PEOPLE = re.compile(
    r"\b(sentiment|polarity|emotion|mood|label|class|intent|act|tag|topic|category|subject|title"
    r"|product|item|brand|rating|score|stars|kind|type|status|priority|split|source|channel"
    r"|platform|lang|language|country|city|region|location|gender|team|queue|month|day|checked"
    r"|predicted|to|recipient)s?\b"
)
_WRITER = re.compile(r"\b(speaker|sender|author|from|creator|role)\b")
_MOST_SPEAKERS = 12


class Row(NamedTuple):
    """One turn's unchecked cells, by their columns' names."""

    place: str
    cells: dict[str, Any]
    # The turn's other columns, where they are not simply the cells that play no role.
    others: Mapping[str, str] | None = None


@dataclass
class Layout:
    """The column of each role. Where a cell is missing, its role's `spares` are tried."""

    roles: dict[str, str]
    spares: dict[str, list[str]] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)

    def column(self, rows: Sequence[Row], role: str) -> list[Any]:
        """Each row's cell for a role, or None."""
        if role not in self.roles:
            return [None] * len(rows)
        name, blanks = self.roles[role], (None, "") if role == "speaker" else (None,)
        cells = [row.cells.get(name) for row in rows]
        for spare in self.spares.get(role, ()):
            pairs = zip(cells, rows, strict=True)
            cells = [row.cells.get(spare) if cell in blanks else cell for cell, row in pairs]
        return cells


def choose(
    place: str,
    names: Sequence[str],
    sample: Sequence[Row],
    reading: Reading,
    *,
    conversation: str | None = None,
    is_sparse: bool = False,
) -> Layout:
    """The layout of a table with these columns. In a sparse one, rows have keys of their own."""
    found = reading.columns.find(tuple(names))
    named = reading.columns.named
    for role, name in named.items():
        is_optional = is_sparse and role not in ("text", "speaker")
        if role not in found.usual and name.lower() != NO_COLUMN and not is_optional:
            raise reading.columns.missing(place, role, names)
    roles = {role: found.of(role)[0] for role in (*found.usual, *found.hinted)}
    roles.pop("speaker", None)
    if named.get("time", "").lower() == NO_COLUMN:  # the rows are to stay as they stand
        roles.pop("position", None)
    roles["text"] = _text(place, names, found, sample, reading)
    if conversation:
        roles["conversation"] = conversation
    if roles.get("conversation") == roles["text"]:
        del roles["conversation"]
    spares = {
        role: found.of(role)
        for role in ("text", "time", "emotion")
        if is_sparse and len(found.of(role)) > 1
    }
    free = [name for name in names if name not in {roles.get(role) for role in _SHOWN_ROLES}]
    if speakers := _speakers(place, free, found, roles, sample, reading):
        roles["speaker"], *rest = speakers
        if rest and (is_sparse or words(speakers[0]) != "speaker"):
            spares["speaker"] = rest
    # A key that holds the text wherever another is absent is no column of its own.
    stand_ins = spares.get("text", ()) if any(roles["text"] not in r.cells for r in sample) else ()
    used = {roles.get("speaker"), *stand_ins}
    layout = Layout(roles, spares, [name for name in free if name not in used])
    _account(layout, sample, reading)
    return layout


def _text(
    place: str, names: Sequence[str], found: Candidates, sample: Sequence[Row], reading: Reading
) -> str:
    """The best-named column that holds more than numbers and ids, as a "line" column may."""
    usual = found.usual.get("text", [])
    if usual and ("text" in reading.columns.named or words(usual[0]) == "text"):
        return usual[0]
    if worded := next((name for name in usual if _has_words(_values(sample, name))), None):
        return worded
    hinted = [name for name in found.hinted.get("text", []) if _has_words(_values(sample, name))]
    if len(hinted) > 1:
        raise EmotraceError(
            f"{place}: any of {listed(hinted)} may be the text. Name one with --text-column"
        )
    if hinted:
        return hinted[0]
    if not usual or any(_has_sentences(_values(sample, name)) for name in names):
        raise reading.columns.missing(place, "text", names)
    return usual[0]


def _speakers(
    place: str,
    free: list[str],
    found: Candidates,
    roles: dict[str, str],
    sample: Sequence[Row],
    reading: Reading,
) -> list[str]:
    """The columns that say who speaks, the best first."""
    usual = found.usual.get("speaker", [])
    if "speaker" in reading.columns.named or not free or (usual and words(usual[0]) == "speaker"):
        return usual
    conversations = defaultdict(list)
    for row in sample:
        conversations[str(row.cells.get(roles.get("conversation", "")))].append(row)

    def changes(name: str) -> int:
        columns = ([row.cells.get(name) for row in rows] for rows in conversations.values())
        return sum(one != other for column in columns for one, other in pairwise(column))

    # A "name" that never changes within a conversation is whose it is, not who speaks.
    filled = [name for name in usual if _values(sample, name)]
    if any(map(changes, filled)):
        return sorted(usual, key=lambda name: name in filled and not changes(name))
    varying = [name for name in free if _has_few_short_values(sample, name) and changes(name)]
    hinted = [name for name in found.hinted.get("speaker", []) if name in free and changes(name)]
    parties = [name for name in varying if all(map(_PARTY.fullmatch, _values(sample, name)))]
    if evident := parties or hinted:
        # In JSON, each party may have a key of its own.
        return [evident[0], *(n for n in evident[1:] if any(n not in r.cells for r in sample))]
    if usual:
        return usual
    if sole := [
        n for n in found.hinted.get("speaker", []) if _WRITER.search(words(n)) and n in free
    ]:
        return sole[:1]
    # Flips need the speakers, so a column whose values take turns cannot be passed over.
    if alternating := [
        name
        for name in varying
        if not _NOT_ABOUT_PEOPLE.search(words(name))
        and _has_words(_values(sample, name))
        and changes(name) >= max(len(set(_values(sample, name))), len(sample) / 4)
    ]:
        raise EmotraceError(
            f"{place}: no column is named as the speaker, but {listed(alternating)} may be. "
            f"Name one with --speaker-column, or pass --speaker-column {NO_COLUMN}"
        )
    return []


def _account(layout: Layout, sample: Sequence[Row], reading: Reading) -> None:
    for role in _SHOWN_ROLES:
        if role in layout.roles:
            for name in [layout.roles[role], *layout.spares.get(role, ())]:
                reading.tally.use(role, name)
                if len(_values(sample, name)) == len(sample):
                    break
    for name in layout.others:
        if _has_sentences(_values(sample, name)):
            reading.tally.note(f"the text in column {name!r} is not analysed")


def _values(sample: Iterable[Row], name: str) -> list[str]:
    cells = (row.cells.get(name) for row in sample)
    return [value for cell in cells if cell is not None and (value := str(cell).strip())]


def _has_words(values: list[str]) -> bool:
    return any(len(value) > 60 or not _CODE.fullmatch(value) for value in values)


def _has_sentences(values: list[str]) -> bool:
    sentences = {each for each in values if each[0] not in "[{" and each.count(" ") > 1}
    return 2 * sum(not re.search(r"\d:\d\d", each) for each in sentences) >= max(len(values), 1)


def _has_few_short_values(sample: Sequence[Row], name: str) -> bool:
    values = _values(sample, name)
    return (
        2 * len(values) > len(sample)
        and 1 < len(set(values)) <= _MOST_SPEAKERS
        and all(len(each) <= 40 and each.count(" ") < 3 and each[0] not in "[{" for each in values)
    )
