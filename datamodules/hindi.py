"""Hindi words in Devanagari and in their romanised spellings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from datamodules.download import fetch
from emotrace.corpora.parsing import read_text

DEVANAGARI = re.compile("[\u0900-\u0963]+")
_GLOSSARY = Path(__file__).with_name("everyday") / "glossary.tsv"


def folded(word: str) -> str:
    """Without the nukta, which people write or leave out as they please."""
    return unicodedata.normalize("NFD", word.lower()).replace("\N{DEVANAGARI SIGN NUKTA}", "")


def glossary() -> Iterator[tuple[str, list[str]]]:
    """Common words, model-written: an English gloss, and the spellings that have it."""
    for line in read_text(_GLOSSARY).splitlines():
        gloss, spellings = line.split("\t")
        yield gloss, folded(spellings).split()


def dakshina() -> Iterator[tuple[str, str, int]]:
    """A romanised spelling, its word in Devanagari, and how many people spelt it so."""
    for line in read_text(fetch("dakshina/hi.translit.sampled.train.tsv")).splitlines():
        roman, word, count = line.split("\t")
        yield roman, folded(word), int(count)


@cache
def other_script() -> dict[str, list[str]]:
    """For a word in either script, its spellings in the other."""
    found: dict[str, list[str]] = defaultdict(list)
    for roman, word, count in dakshina():
        found[roman] += [word] * count
        found[word] += [roman] * count
    for _, spellings in reversed(list(glossary())):  # a word's commonest sense comes first
        romans = list(filter(str.isascii, spellings))
        words = [each for each in spellings if not each.isascii()]
        if words and romans:
            found |= dict.fromkeys(romans, words) | dict.fromkeys(words, romans)
    return dict(found)
