"""How often the language detector turns away what it should read, and catches what it should not.

False alarms are counted on the validation parts of the outside corpora. Catches are counted on
MAIA's Portuguese originals and on film lines that the detector did not learn from, six of which
stand for a conversation. "unlearnt" rebuilds the detector without a language, its relatives and
the lists of common words.
"""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.outside import corpora
from datamodules import languages
from datamodules.languages import texts
from emotrace.runtime.languages import Detector, Tally, detector
from emotrace.training.runs.scores import FORMAT_VERSION, commit, write_json

_LEFT_OUT = (("es", "fr", "it", "pt"), ("de", "nl"), ("id", "pl", "vi"))
_TURNS, _SENTENCE_WORDS = 6, 6


def unread(detect: Detector, conversations: Sequence[Sequence[str]]) -> dict[str, float]:
    """The shares left unread: of conversations, of their turns, and of each turn given alone."""
    whole, within, alone, sentences = [], [], [], []
    for turns in conversations:
        evidence, tally = list(map(detect, turns)), Tally()
        for text, each in zip(turns, evidence, strict=True):
            tally.add(each)
            (single := Tally()).add(each)
            alone.append(single.is_unreadable)
            sentences += alone[-1:] if len(text.split()) >= _SENTENCE_WORDS else []
        whole.append(tally.is_unreadable)
        within += [tally.is_unreadable or each.is_unreadable for each in evidence]
    parts = {"conversations": whole, "turns": within, "alone": alone, "long_alone": sentences}
    shares = {name: sum(own) / len(own) for name, own in parts.items()}
    return {**shares, "conversation_count": len(whole), "turn_count": len(within)}


def _films(language: str) -> list[list[str]]:
    lines = texts.held_out(language)
    return [lines[start : start + _TURNS] for start in range(0, len(lines) - _TURNS + 1, _TURNS)]


def main() -> None:
    readable = {
        name: unread(detector(), [[turn.text for turn in each] for each in read("val")])
        for name, read in corpora.EMOTION_CORPORA.items()
    }
    learnt = {language: unread(detector(), _films(language)) for language in texts.OTHERS}
    learnt["maia_portuguese"] = unread(detector(), corpora.maia_portuguese())
    counted = languages.count()
    unlearnt: dict[str, dict[str, float]] = {}
    for family in _LEFT_OUT:
        rest = {name: counted.others[name] for name in texts.OTHERS if name not in family}
        detect = Detector(languages.build(counted._replace(others=rest)))
        unlearnt |= {language: unread(detect, _films(language)) for language in family}
    scores = {"readable": readable, "learnt": learnt, "unlearnt": unlearnt}
    content = {"format_version": FORMAT_VERSION, **scores, "commit": commit()}
    write_json(Path("results/outside/languages.json"), content)
    for part, own in scores.items():
        for name, shares in own.items():
            print(part, name, *(f"{key}={value:.4g}" for key, value in shares.items()))


if __name__ == "__main__":
    main()
