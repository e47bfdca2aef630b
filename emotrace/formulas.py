"""The apostrophe that stops a spreadsheet from evaluating text."""

import re

_FORMULA = re.compile(r"\t|[\s\ufeff\u200b-\u200f\u2060]*[-=+@－＝＋＠]")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """Undo `guarded`.

    >>> unguarded(guarded("=1+1")), unguarded("'Tis true")
    ('=1+1', "'Tis true")
    """
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
