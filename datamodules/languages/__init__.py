"""The tables of `emotrace.runtime.languages`, counted from the training corpora.

Each side is a model of words: a word is either one that its corpora hold, or is spelt out by a
trigram model of letters. "Other" spells out far more often, as most languages have no corpus here.
common_words.tsv, written by a language model, lists the commonest words of some of those.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from datamodules.languages import texts
from emotrace.runtime.languages import (
    SYMBOLS,
    Detector,
    Tables,
    is_devanagari,
    trigrams,
    word_hash,
    word_in,
)

Frequencies = dict[str, float]

_SPELT_OUT = np.array([0.04, 0.08, 0.5])  # of the words of English, Hinglish and other languages
_SMOOTHING = (3, 3, 60)  # how many counts a context borrows from the next shorter one
_ONE_LANGUAGE = 0.3  # the weight of the other language in which a word is commonest
_DEVANAGARI_SPELLING = 1e-3  # stands in for a trigram model
# For the loose odds: an unknown language may spell as English or Hinglish does, and it spells out
# this many times as often. Any word at all has the second figure as its least chance there.
_LOOKALIKE, _ANYWHERE = 8, 1e-5
_RARE = 3e-6  # a rarer word is stored only if its spelling misleads
_DISCOUNT = 0.75  # taken from each count, as a word seen once is rarer than it looks


class Counted(NamedTuple):
    """The frequencies of words."""

    english: Frequencies
    hindi: Frequencies
    others: dict[str, Frequencies]


def count() -> Counted:
    """The tweets and film lines are counted again without those that are on the wrong side."""
    english, spellings = _frequencies(texts.english()), texts.hindi_spellings()

    def counted(hindi: list[str], others: Mapping[str, list[str]]) -> Counted:
        found = {name: _frequencies(own, names=False) for name, own in others.items()}
        return Counted(english, _frequencies([*hindi, *spellings]), _common_words() | found)

    hindi, others = texts.hindi(), {name: texts.other(name) for name in texts.OTHERS}
    detect = Detector(build(counted(hindi, others)))
    return counted(
        [text for text in hindi if detect(text).strict <= 0],
        {name: [t for t in own if detect(t).strict > 0] for name, own in others.items()},
    )


def build(counted: Counted) -> Tables:
    sides = [counted.english, counted.hindi, Frequencies()]
    for language in counted.others.values():
        for word, frequency in language.items():
            sides[2][word] = max(sides[2].get(word, 0), _ONE_LANGUAGE * frequency)
    only_hindi = sides[1].keys() - sides[0].keys()
    letters = np.array(list(map(_trigram_model, (sides[0], only_hindi, sides[2]), _SMOOTHING)))
    letters[:, ::SYMBOLS] += np.log(_SPELT_OUT)[:, None]  # paid once, at a word's end

    words = sorted(set().union(*sides), key=lambda word: (word_hash(word), word))
    numbers = [list(trigrams(word)) for word in words]
    starts = np.cumsum([0, *map(len, numbers[:-1])])
    spelt = np.exp(np.add.reduceat(letters[:, np.concatenate(numbers)], starts, axis=1))
    devanagari = np.array(list(map(is_devanagari, words)))
    spelt[:, devanagari] = _DEVANAGARI_SPELLING * _SPELT_OUT[1]
    seen = np.array([[side.get(word, 0) for word in words] for side in sides])
    readable, other = (spelt + seen)[:2].max(axis=0), (spelt + seen)[2]
    spelt_readable = spelt[:2].max(axis=0)
    anywhere = other + (_LOOKALIKE * spelt_readable + _ANYWHERE) * ~devanagari
    log_odds = np.log(np.array([other, anywhere]) / readable).T
    is_misleading = np.log(spelt[2] / spelt_readable) * np.sign(log_odds[:, 0]) < 1
    kept = (seen.max(axis=0) > _RARE) | is_misleading
    hashes = np.array(list(map(word_hash, words)), dtype=np.uint32)
    return Tables(hashes[kept], log_odds[kept].astype(np.float16), letters.astype(np.float16))


def _frequencies(said: list[str], names: bool = True) -> Frequencies:
    """A word is kept if it is seen in lower case, or, with `names`, twice."""
    counts, spelt = Counter[str](), set()
    for chunk, times in Counter(" ".join(said).split()).items():
        if word := word_in(chunk):
            counts[word.lower()] += times
            spelt.add(word)
    total = counts.total()
    return {
        word: (times - _DISCOUNT) / total
        for word, times in counts.items()
        if word in spelt or (names and times > 1)
    }


def _common_words() -> dict[str, Frequencies]:
    """Each list is roughly in order, so Zipf's law gives the frequencies."""
    lines = Path(__file__).with_name("common_words.tsv").read_text("utf-8").splitlines()
    return {
        f"common words of {name}": {word: 0.15 / rank for rank, word in enumerate(words, 5)}
        for name, *words in map(str.split, lines)
    }


def _trigram_model(words: Iterable[str], smoothing: float) -> np.ndarray:
    numbers = [n for word in words if not is_devanagari(word) for n in trigrams(word)]
    counts = np.bincount(numbers, minlength=SYMBOLS**3).reshape(SYMBOLS, SYMBOLS, SYMBOLS)
    chances = np.full(SYMBOLS, 1 / SYMBOLS)
    for seen in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
        chances = (seen + smoothing * chances) / (seen.sum(axis=-1, keepdims=True) + smoothing)
    return np.log(chances).ravel()
