"""Record in results/overlap.json how much of the test splits recurs in training files."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from datamodules.ediref import MasacEfr, MasacErc
from datamodules.holdout import HeldOut
from datamodules.segmentation import LlamaReplies, Segmentation
from emoflip.joint.bundled import analyse
from emoflip.metrics import EmotionScores
from emoseg.metrics import SegmentScores
from emotrace import Analyzer
from emotrace.corpora.records import Batch, Prediction, texts_of
from emotrace.corpora.replies import normalise
from emotrace.training.runs.scores import FORMAT_VERSION, commit, write_json

_LONGER_WORDS = 6


def near(test: Batch, train: Batch) -> set[str]:
    """The ids of the test sentences that the leak guard matches with a training sentence."""
    seen = HeldOut(("train", text) for text in texts_of(train))
    return {record.id for record in test if seen.leaks(record.texts, "test")}


def longer_turns(records: Batch) -> set[str]:
    turns = map(normalise, set(texts_of(records)))
    return {turn for turn in turns if len(turn.split()) >= _LONGER_WORDS}


def looked_up(test: Batch, known: Iterable[tuple[str, str | None]]) -> float:
    """Weighted F1 of giving each turn the commonest emotion that its text is known to have."""
    emotions: dict[str, Counter] = defaultdict(Counter)
    for (text, emotion), count in Counter(known).items():
        emotions[normalise(text)][emotion] += count

    def answer(text: str) -> str:
        counts = emotions[normalise(text)]
        return max(counts, key=counts.__getitem__, default="neutral")

    pairs = [(record, Prediction(emotions=list(map(answer, record.texts)))) for record in test]
    return EmotionScores.score(pairs)["weighted_f1"]


def _segmentation(analyzer: Analyzer) -> dict[str, Any]:
    test = Segmentation().official("test")
    near_training = near(test, Segmentation().official("train"))
    near_replies = near(test, LlamaReplies().official("train"))
    pairs = analyse(analyzer, test)
    rest = [pair for pair in pairs if pair[0].id not in near_training | near_replies]
    return {
        "sentences": len(test),
        "near_training": len(near_training),
        "near_replies": len(near_replies),
        "near_neither": len(rest),
        "scores": {
            part: {name: scores[name] for name in SegmentScores.headline}
            for part, own in (("all", pairs), ("near_neither", rest))
            for scores in [SegmentScores.score(own)]
        },
    }


def _masac() -> dict[str, float]:
    flips = {split: MasacEfr().official(split) for split in ("train", "val", "test")}
    tested = longer_turns(flips["test"])
    known = (
        turn
        for records in flips.values()
        for record in records
        for turn in zip(record.texts, record.emotions, strict=True)
    )
    return {
        "longer_turns": len(tested),
        "also_in_training": len(tested & longer_turns(flips["train"])),
        "looked_up_weighted_f1": looked_up(MasacErc().official("test"), known),
    }


def main() -> None:
    analyzer, path = Analyzer(), Path("results/overlap.json")
    counts = {"segmentation": _segmentation(analyzer), "masac": _masac()}
    facts = {"bundle": analyzer.bundle.manifest.checksums, "commit": commit()}
    write_json(path, {"format_version": FORMAT_VERSION, **counts, **facts})
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
