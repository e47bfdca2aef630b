"""Respelling romanised Hindi, which pretrained encoders have hardly seen.

hinglish.tsv is model-written. It gives 5,500 common spellings their Devanagari and their meaning.
"""

import re
from functools import cache
from pathlib import Path
from typing import Literal, get_args

Respelling = Literal["devanagari", "english"]


@cache
def _lexicon(respelling: Respelling) -> dict[str, str]:
    column = 1 + get_args(Respelling).index(respelling)
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    return {fields[0]: fields[column] for fields in (line.split("\t") for line in lines)}


def respelt(text: str, respelling: Respelling | None) -> str:
    """Word for word. English words, names and unknown spellings stay as they are.

    >>> respelt("Ravi, yeh phone kharab hai!", "devanagari")
    'Ravi, यह phone ख़राब है!'
    >>> respelt("Ravi, yeh phone kharab hai!", "english")
    'Ravi, this phone bad is!'
    """
    if respelling is None:
        return text
    lexicon = _lexicon(respelling)
    return re.sub(r"[\w'\u2019]+", lambda word: lexicon.get(word[0].lower(), word[0]), text)
