"""Patterns for dates and times as transcripts write them."""

import re

# Right-to-left locales put direction marks inside a date.
DATE = r"\d{1,4}\u200f?[./-] ?\d{1,2}\u200f?[./-] ?\d{1,4}\.?"
CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_NAMED_DATE = rf"(?:\d\d? {_MONTH}|{_MONTH} \d\d?)(?:,? \d{{4}})?"
STAMP = rf"(?:(?:{DATE}|{_NAMED_DATE})(?:,?\s(?:at )?|T))?{CLOCK}(?:Z|[+-]\d\d:?\d\d| UTC)?"
TIME = rf"[\[(]?(?P<time>{STAMP})[\])]?"

_VARYING = re.compile(r"\d+(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?")


def shape(stamp: str) -> str:
    """What stays the same between the stamps, or the ids, that one program writes.

    >>> shape("[3/18/26, 2:02 PM]")
    '[0/0/0, 0:0]'
    """
    return _VARYING.sub("0", stamp)
