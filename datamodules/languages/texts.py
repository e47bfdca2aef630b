"""The text that the language detector learns from. No corpus here is for scoring only."""

from pathlib import Path

from datamodules import everyday
from datamodules.chats import formats
from datamodules.download import fetch, sources
from emotrace.corpora.parsing import read_text
from emotrace.readers import read

OTHERS = ("de", "es", "fr", "id", "it", "nl", "pl", "pt", "vi")

_ENGLISH = {
    "twitter_care/": formats.twitter_care,
    "ubuntu_irc/": formats.ubuntu_irc,
    "casino/": formats.casino,
    "topical_chat/": formats.topical_chat,
    "convabuse/": formats.convabuse,
    "empathic_reactions/": formats.empathic_reactions,
    "emocontext/train": formats.emocontext,
    "xed/en-": formats.xed,
}
_EVERYDAY = Path(everyday.__file__).parent


def _first_column(path: Path) -> list[str]:
    return [line.partition("\t")[0] for line in read_text(path).splitlines()]


def english() -> list[str]:
    chats = (
        turns
        for prefix, parse in _ENGLISH.items()
        for name in sources()
        if name.startswith(prefix)
        for _, turns in parse(fetch(name))
    )
    said = [text for turns in chats for _, text in turns]
    return [*said, *_first_column(fetch("goemotions/train.tsv"))]


def hindi() -> list[str]:
    """In both scripts, and mixed with English."""
    paths = sorted(_EVERYDAY.glob("hin*.txt"))
    written = (record for path in paths for record in everyday.EverydayHinglish().read(path))
    return [
        *(row["tweet"] for row in formats.rows(fetch("emosen/sentimix_train.csv"))),
        *(row["cs_query"] for row in formats.rows(fetch("hinglish_top/test.tsv"))),
        *(turn.text for each in read(fetch("ediref/MaSaC_train_erc.json")) for turn in each.turns),
        *(text for record in written for text in record.texts),
    ]


def hindi_spellings() -> list[str]:
    glossary = (line.split("\t")[1] for line in read_text(_EVERYDAY / "glossary.tsv").splitlines())
    romanised = _first_column(fetch("dakshina/hi.translit.sampled.train.tsv"))
    return [*" ".join(glossary).split(), *romanised]


def other(language: str) -> list[str]:
    """Film lines. The last fifth is kept for `benchmarks.outside.languages`."""
    lines = _lines(language)
    return lines[: -len(lines) // 5]


def held_out(language: str) -> list[str]:
    lines = _lines(language)
    return lines[-len(lines) // 5 :]


def _lines(language: str) -> list[str]:
    """A row is a line and its labels, or else an alignment that ends with the line."""
    rows = read_text(fetch(f"xed/{language}-projections.tsv")).splitlines()
    return [cells[0 if len(cells) <= 2 else -1] for row in rows for cells in [row.split("\t")]]
