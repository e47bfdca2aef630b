"""Each corpus's terms, and the rule that the shipped model learns only where they allow it."""

from collections.abc import Iterable
from typing import NamedTuple

from emotrace.errors import EmotraceError


class Terms(NamedTuple):
    licence: str
    score_only: bool = False
    parts: tuple[str, ...] = ()  # datamodules that read it under another name


TERMS = {
    "brighter": Terms("Research only, no redistribution", score_only=True),
    "casino": Terms("CC BY 4.0"),
    "convabuse": Terms("CC BY 4.0"),
    "dailydialog": Terms("CC BY-NC-SA", score_only=True),
    "dakshina": Terms("CC BY-SA 4.0"),
    "ediref": Terms("None stated", parts=("erc_masac", "efr_masac", "efr_meld")),
    "edos": Terms("CC BY 4.0", parts=("edos_last_turns",)),
    "emocontext": Terms("None stated"),
    "emosen": Terms("Citation asked"),
    "empathic_reactions": Terms("CC BY 4.0"),
    "enisear": Terms("GPL-3.0 repository", score_only=True),
    "everyday": Terms("MIT", parts=("everyday_english", "everyday_hinglish", "everyday_hindi")),
    "goemotions": Terms("CC BY 4.0"),
    "hinglish_top": Terms("Apache-2.0"),
    "maia": Terms("CC BY-ND", score_only=True),
    "meld": Terms("GPL-3.0 repository", parts=("erc_meld", "meld_causes")),
    "multidogo": Terms("CDLA-Permissive-1.0"),
    "reccon": Terms("CC BY-NC-SA", score_only=True),
    "segmentation": Terms("MIT", parts=("replies",)),
    "topical_chat": Terms("CDLA-Sharing-1.0"),
    "twitter_care": Terms("Apache-2.0"),
    "ubuntu_irc": Terms("CC BY 4.0"),
    "xed": Terms("CC BY 4.0"),
}
"""By the corpus's folder."""


def check_shippable(learnt_from: Iterable[str]) -> None:
    """Refuse a corpus that is for scoring only, or whose terms are not known."""
    allowed = {
        name
        for folder, terms in TERMS.items()
        for name in (folder, *terms.parts)
        if not terms.score_only
    }
    if refused := sorted(set(learnt_from) - allowed):
        raise EmotraceError(f"the shipped model may not learn from {', '.join(refused)}")
