"""A bundle that has learnt from a user's labels, and the evidence that it is better."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from emotrace.analyzer import Analyzer
from emotrace.errors import EmotraceError
from emotrace.labels import ordered
from emotrace.learning.evaluation import HEADLINE, Evaluation, scored
from emotrace.learning.fitting import fit
from emotrace.learning.labelled import Labelled, Labels, Progress, labelled_turns
from emotrace.runtime import bundle
from emotrace.runtime.adapter import Adapter, dumps, loads
from emotrace.runtime.probability import rounded

_FOLDS, _STRETCHES = 5, 20
_FEWEST_TURNS, _FEWEST_OF_A_NEW_LABEL = 20, 3
_LEAST_KAPPA = 0.1
_MOST_CORRECTIONS = 0.9


@dataclass(frozen=True)
class Adaptation:
    """`after` is cross-validated: each turn is scored by an adapter that never saw its label."""

    labels: list[str]
    before: Evaluation
    after: Evaluation
    held_out: str  # what the folds are made of
    notes: list[str]
    adapter: Adapter = field(repr=False)
    source: Path = field(default=bundle.DEFAULT, repr=False)

    @property
    def objection(self) -> str | None:
        """Why the adapted model is not worth having, if it is not."""
        before, after = self.before.headline, self.after.headline
        if fallen := [name for name in HEADLINE if after[name] < before[name]]:
            return f"adapting lowers {', '.join(fallen)}"
        if after == before:
            return "adapting changes no score"
        if self.after.kappa < _LEAST_KAPPA:
            return "even the adapted model is hardly better than chance"
        return None

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the bundle, unless there is an `objection`."""
        if self.objection:
            raise EmotraceError(
                f"no model was written, as {self.objection}. "
                "Keep the model that you have, or label more turns"
            )
        check_destination(Path(folder), self.source)
        manifest, files = bundle.read(self.source)
        earlier = loads(files.get(bundle.ADAPTERS, b"[]"))
        files[bundle.ADAPTERS] = dumps([*earlier, self.adapter])
        record = {"before": self.before.headline, "after": self.after.headline}
        records = [*manifest.about.get("adapted", []), {"turns": self.after.turns, **record}]
        manifest = replace(
            manifest,
            labels=self.labels,
            unadapted_labels=manifest.graph_labels,
            about=manifest.about | {"adapted": records},
        )
        bundle.save(Path(folder), manifest, files)


def adapt(
    labelled: Any, model: str | os.PathLike[str] | None = None, *, progress: Progress = None
) -> Adaptation:
    """Learn from a labelled file, or from conversations such as those from `read`."""
    source = Path(model or bundle.DEFAULT).absolute()
    return replace(learn(labelled_turns(labelled, Analyzer(source), progress)), source=source)


def check_destination(folder: Path, source: Path) -> None:
    """Only an earlier result of adapting may be replaced."""
    if not folder.exists():
        return
    if source.exists() and folder.samefile(source):
        raise EmotraceError(f"{folder}: the output would overwrite the model that it starts from")
    if not folder.is_dir() or (any(folder.iterdir()) and not (folder / bundle.ADAPTERS).exists()):
        raise EmotraceError(f"{folder}: exists, and is no adapted model. Name a new folder")


def learn(labels: Labels) -> Adaptation:
    from sklearn.model_selection import GroupKFold  # slow to import

    old = list(labels.turns[0].turn.scores)
    turns, notes = _teachable(labels, old)
    before = scored(turns, [each.turn.scores for each in turns])
    new = old if before.labels.keys() <= set(old) else ordered(before.labels)
    scores = np.array([list(each.turn.scores.values()) for each in turns])
    vectors = np.array([each.turn.vector for each in turns], dtype=float)
    targets = np.array([new.index(each.label) for each in turns])

    held_out, groups = _groups(turns)
    unseen = np.empty((len(turns), len(new)))
    for train, test in GroupKFold(min(_FOLDS, len(set(groups)))).split(scores, groups=groups):
        fitted = fit(scores[train], vectors[train], targets[train], old, new)
        unseen[test] = fitted.scores(scores[test], vectors[test])
    after = scored(turns, [dict(zip(new, row, strict=True)) for row in rounded(unseen)])
    return Adaptation(new, before, after, held_out, notes, fit(scores, vectors, targets, old, new))


def _teachable(labels: Labels, known: list[str]) -> tuple[list[Labelled], list[str]]:
    """The turns to learn from, and the notes. A slip of the keyboard must not become a label."""
    counts = Counter(each.label for each in labels.turns)
    rare = {label for label, n in counts.items() if n < _FEWEST_OF_A_NEW_LABEL} - set(known)
    turns = [each for each in labels.turns if each.label not in rare]
    listed = ", ".join(sorted(rare)[:10]) + (", …" if len(rare) > 10 else "")
    note = f"Left out new labels that fewer than {_FEWEST_OF_A_NEW_LABEL} turns have: {listed}."
    notes = [*labels.notes, note] if rare else labels.notes
    if len(turns) < _FEWEST_TURNS or len({each.label for each in turns}) < 2:
        raise EmotraceError(
            f"adapting needs at least {_FEWEST_TURNS} labelled turns and two different labels, "
            f"and does well with 200. There are {len(turns):,} turns, with "
            f"{len(counts) - len(rare)} different. {' '.join(notes)}".rstrip()
        )
    corrections = sum(each.is_correction and each.label in known for each in turns)
    if labels.unchecked and corrections > _MOST_CORRECTIONS * len(turns):
        raise EmotraceError(
            f"{corrections:,} of the {len(turns):,} checked turns are corrections, so the model "
            "would learn that it is always wrong. Mark the turns that it got right as checked too"
        )
    return turns, notes


def _groups(turns: Sequence[Labelled]) -> tuple[str, list[str]]:
    """What is held out together, as turns of one conversation give each other away."""
    if all(each.turn.speaker is None for each in turns):
        name, groups = "text", [each.turn.text for each in turns]
    else:
        name, groups = "conversation", [each.conversation for each in turns]
    if max(Counter(groups).values()) <= 2 / 3 * len(turns):
        return name, groups
    return "stretch of turns", [str(at * _STRETCHES // len(turns)) for at in range(len(turns))]
