"""`make outside`: score a bundle through `Analyzer`, and record it in results/outside/."""

import argparse
import json
import time
from pathlib import Path

import torch

from benchmarks.outside import corpora, flips
from benchmarks.outside.emotions import emotion_scores, join_scores, merged
from emoflip.joint.flip_scores import judge
from emotrace import Analyzer
from emotrace.training import hardware
from emotrace.training.runs.scores import FORMAT_VERSION, commit, write_json


def measure(analyzer: Analyzer, split: corpora.Split) -> dict[str, float]:
    parts = {}
    for name, read in corpora.EMOTION_CORPORA.items():
        dialogues = read(split)
        parts[name] = emotion_scores(dialogues, analyzer.analyze_many(dialogues))
    parts["joined_comments"] = join_scores(analyzer, corpora.comment_pairs(split))
    dialogues = corpora.reccon(split)
    cases = flips.cases(dialogues)
    parts["triggers"] = flips.trigger_scores(analyzer, cases)
    parts["triggers_after_fillers"] = flips.trigger_scores(analyzer, flips.with_fillers(cases))
    parts["flips"] = flips.flip_scores(judge(dialogues, analyzer.analyze_many(dialogues), merged))
    return {f"{part}/{name}": float(v) for part, own in parts.items() for name, v in own.items()}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.outside", description=__doc__)
    parser.add_argument("--model", metavar="FOLDER", help="by default, the bundled model")
    parser.add_argument("--name", help="of the results file; by default, the folder's")
    parser.add_argument("--val-only", action="store_true", help="while you are still choosing")
    options = parser.parse_args()
    name = options.name or (Path(options.model).resolve().name if options.model else "bundled")
    analyzer, start = Analyzer(options.model), time.perf_counter()
    scores = {"val": measure(analyzer, "val")}
    if not options.val_only:
        scores["test"] = measure(analyzer, "test")
    facts = {
        "bundle": analyzer.bundle.manifest.checksums,
        "commit": commit(),
        "hardware": hardware.describe(torch.device("cpu")),
        "seconds": time.perf_counter() - start,
    }
    content = {"format_version": FORMAT_VERSION, **scores, **facts}
    write_json(Path("results/outside", f"{name}.json"), content)
    print(json.dumps({s: {k: round(v, 3) for k, v in own.items()} for s, own in scores.items()}))


if __name__ == "__main__":
    main()
