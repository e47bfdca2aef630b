"""`python -m benchmarks.outside.ship BUNDLE FOLDER`: make an exported bundle the one that ships.

It checks the terms of all that the bundle learnt from. Then it chooses the settings of flips and
triggers on the validation parts of the outside corpora. No weight changes.
"""

import argparse
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.outside import corpora, flips
from benchmarks.outside.emotions import merged
from datamodules.terms import check_shippable
from emoflip.joint.flip_scores import calibrated, judge, uncalibrated
from emotrace import Analyzer
from emotrace.runtime import bundle
from emotrace.runtime.flips import likely_triggers

_THRESHOLDS = np.arange(0.1, 0.61, 0.05).round(2).tolist()
_DISTANCES = 3  # the turn itself, the one before, and any further


def trigger_thresholds(analyzer: Analyzer) -> list[float]:
    """The best for RECCON's flips, with and without fillers. The analyzer must give every score."""
    plain = flips.cases(corpora.reccon("val"))
    window, sets = analyzer.bundle.manifest.trigger_window, []
    for cases in (plain, flips.with_fillers(plain)):
        chances = np.zeros((len(cases), window))
        for row, flip in zip(chances, flips.last_flips(analyzer, cases), strict=True):
            for trigger in flip.triggers if flip else ():
                row[trigger.turn - flip.turn - 1] = trigger.score  # type: ignore[union-attr]
        sets.append((cases, chances))

    def f1(thresholds: tuple[float, ...]) -> float:
        return sum(
            flips.trigger_f1(cases, [set(np.flatnonzero(row[::-1]).tolist()) for row in chosen])
            for cases, chances in sets
            for chosen in [likely_triggers(chances, thresholds)]
        )

    return list(max(product(_THRESHOLDS, repeat=_DISTANCES), key=f1))


def ship(source: Path, folder: Path) -> None:
    analyzer = Analyzer(source)
    manifest = replace(analyzer.bundle.manifest, languages=["en", "hi"])
    check_shippable(manifest.about["training_data"])
    analyzer.bundle.manifest = replace(uncalibrated(manifest), trigger_thresholds=[0.0])
    dialogues = corpora.reccon("val") + corpora.dailydialog("val")
    manifest = calibrated(manifest, judge(dialogues, analyzer.analyze_many(dialogues), merged))
    manifest = replace(manifest, trigger_thresholds=trigger_thresholds(analyzer))
    bundle.save(
        folder, manifest, {name: (source / name).read_bytes() for name in manifest.checksums}
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.outside.ship", description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=Path)
    ship(**vars(parser.parse_args()))
