"""How well `concern` ranks real support chats, and what `adapt` gains from so many labels."""

import argparse
import random
import re
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression

from benchmarks.outside import corpora
from benchmarks.outside.corpora import UPSET, Dialogue, Split
from benchmarks.outside.emotions import macro_f1
from benchmarks.tables.markdown import table
from emotrace import Analysis, Analyzer, EmotraceError
from emotrace.labels import negative_kind
from emotrace.learning.adaptation import learn
from emotrace.learning.labelled import Labelled, Labels
from emotrace.report.concern import concerns
from emotrace.training import hardware
from emotrace.training.runs.scores import FORMAT_VERSION, commit, write_json

_CORPORA = {
    "maia": "MAIA, support chats",
    "enisear": "enISEAR, diaries",
    "dailydialog": "DailyDialog",
    "emocontext": "EmoContext",
    "emosen": "EmoSen, Hindi-English",
}
_SIZES, _DRAWS = (50, 200, 1000), 5
_MOST_LABELS, _FEWEST_LEFT = 2_500, 100
_PAGE = Path("docs/own-data.md")
_CURVES = re.compile(r"(?<=<!-- curves -->).*?(?=<!-- /curves -->)", re.DOTALL)

Scores = dict[str, float]


class Part(NamedTuple):
    """Dialogues, each analysed once."""

    dialogues: list[Dialogue]
    analyses: list[Analysis]

    def labelled(self) -> list[list[Labelled]]:
        return [
            [
                Labelled(analysis.id, number, turn.emotion, found)
                for number, (turn, found) in enumerate(zip(dialogue, analysis.turns, strict=True))
                if turn.emotion and found.emotion
            ]
            for dialogue, analysis in zip(self.dialogues, self.analyses, strict=True)
        ]


def sampled(analyzer: Analyzer, corpus: str, split: Split) -> Part:
    dialogues = corpora.EMOTION_CORPORA[corpus](split)
    random.Random(0).shuffle(dialogues)
    totals = np.cumsum([sum(bool(turn.emotion) for turn in each) for each in dialogues])
    chosen = dialogues[: np.searchsorted(totals, _MOST_LABELS, "right")]
    return Part(chosen, list(analyzer.analyze_many(chosen)))


def concern_scores(maia: Part) -> Scores:
    """Against the share of the customer's labelled turns that are upset."""
    pairs = [
        (each.concern, fmean(upset))
        for dialogue, analysis in zip(maia.dialogues, maia.analyses, strict=True)
        if (upset := [turn.emotion == UPSET for turn in dialogue if turn.emotion])
        for each in concerns(analysis)
        if each.speaker == "customer" and each.concern is not None
    ]
    return {"concern/spearman": spearmanr(pairs).statistic, "concern/conversations": len(pairs)}


def drawn(
    conversations: list[list[Labelled]], size: int, seed: int
) -> tuple[list[Labelled], list[Labelled]]:
    """The first `size` turns in a random order of conversations, and the other conversations'."""
    shuffled = random.Random(seed).sample(conversations, len(conversations))
    turns = [turn for conversation in shuffled for turn in conversation]
    used = {each.conversation for each in turns[:size]}
    return turns[:size], [each for each in turns[size:] if each.conversation not in used]


def draw_scores(train: list[Labelled], parts: dict[Split, list[Labelled]]) -> dict[Split, Scores]:
    """Where `adapt` would write no model, the user keeps the bundle, and its score."""
    try:
        adaptation = learn(Labels(train, 0, []))
    except EmotraceError:
        adaptation = None
    probe = LogisticRegression(class_weight="balanced", max_iter=1_000)
    probe.fit(_vectors(train), [each.label for each in train])
    found = {}
    for split, turns in parts.items():
        before = after = [each.turn.emotion for each in turns]
        if written := adaptation and not adaptation.objection:
            old = np.array([list(each.turn.scores.values()) for each in turns])
            best = adaptation.adapter.scores(old, _vectors(turns)).argmax(1)
            after = [adaptation.labels[at] for at in best]
        answers = {"bundle": before, "adapted": after, "probe": probe.predict(_vectors(turns))}
        found[split] = {name: _f1(turns, own) for name, own in answers.items()}
        found[split]["written"] = float(bool(written))
    return found


def _vectors(turns: list[Labelled]) -> np.ndarray:
    return np.array([each.turn.vector for each in turns])


def _f1(turns: list[Labelled], answers: Sequence[str | None]) -> float:
    found = [negative_kind(each) or each for each in answers]
    return macro_f1([each.label for each in turns], found)


def measure(analyzer: Analyzer, splits: Sequence[Split]) -> dict[Split, Scores]:
    """Labels always come from the validation part."""
    scores: dict[Split, Scores] = {split: {} for split in splits}
    for corpus in _CORPORA:
        parts = {split: sampled(analyzer, corpus, split) for split in splits}
        if corpus == "maia":
            scores = {split: scores[split] | concern_scores(parts[split]) for split in splits}
        pool = parts.pop("val").labelled()
        tests = {s: [t for each in part.labelled() for t in each] for s, part in parts.items()}
        for size in (size for size in _SIZES if size + _FEWEST_LEFT <= sum(map(len, pool))):
            draws = (drawn(pool, size, seed) for seed in range(_DRAWS))
            runs = [draw_scores(train, {"val": rest, **tests}) for train, rest in draws]
            for split in splits:
                for name in runs[0][split]:
                    mean = fmean(run[split][name] for run in runs)
                    scores[split][f"{corpus}/{size}/{name}"] = mean
    return scores


def curves(scores: Scores, part: str) -> str:
    rows = [
        {
            "corpus": title,
            "labels": f"{size:,}",
            "bundle": f"{scores[f'{key}/bundle']:.2f}",
            "adapted": f"{scores[f'{key}/adapted']:.2f}",
            "plain probe": f"{scores[f'{key}/probe']:.2f}",
            "models written": f"{scores[f'{key}/written'] * _DRAWS:.0f} of {_DRAWS}",
        }
        for corpus, title in _CORPORA.items()
        for size in _SIZES
        if f"{(key := f'{corpus}/{size}')}/bundle" in scores
    ]
    return (
        f"\n\nOn the {part} parts:\n\n{table(rows)}\n\n"
        f"On the {scores['concern/conversations']:.0f} chats of MAIA's {part} part, a customer's "
        "[concern](output.md#concern) and the share of their\nturns that people marked as upset "
        f"have a Spearman correlation of {scores['concern/spearman']:.2f}.\n\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.outside.analyst", description=__doc__)
    parser.add_argument("--model", metavar="FOLDER", help="print its figures, and record nothing")
    parser.add_argument("--val-only", action="store_true", help="while you are still choosing")
    options = parser.parse_args()
    analyzer, start = Analyzer(options.model), time.perf_counter()
    scores = measure(analyzer, ["val"] if options.val_only else ["val", "test"])
    text = (
        curves(scores["test"], "test") if "test" in scores else curves(scores["val"], "validation")
    )
    print(text.strip())
    if options.model:
        return
    facts = {
        "bundle": analyzer.bundle.manifest.checksums,
        "commit": commit(),
        "hardware": hardware.describe(torch.device("cpu")),
        "seconds": time.perf_counter() - start,
    }
    content = {"format_version": FORMAT_VERSION, **{str(s): own for s, own in scores.items()}}
    write_json(Path("results/outside/analyst.json"), content | facts)
    _PAGE.write_text(_CURVES.sub(lambda _: text, _PAGE.read_text()))


if __name__ == "__main__":
    main()
