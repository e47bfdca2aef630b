"""Analyse conversations on a Ray cluster: `python examples/ray_data.py TRANSCRIPT...`.

It joins the cluster in RAY_ADDRESS, or starts one on this machine, and prints JSON Lines.
"""

import json
import os
import sys
from typing import Any

import ray

from emotrace import Analyzer, read


class Analyze:
    """Each worker loads the model once, and uses one core."""

    def __init__(self) -> None:
        self.analyzer = Analyzer(threads=1)

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[str]]:
        results = self.analyzer.analyze_many(json.loads(turns) for turns in batch["turns"])
        named = (r.to_dict() | {"id": str(id)} for r, id in zip(results, batch["id"], strict=True))
        return {"result": [json.dumps(result) for result in named]}


if __name__ == "__main__":
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    rows = [
        {"id": chat.id, "turns": json.dumps([(turn.speaker, turn.text) for turn in chat.turns])}
        for path in sys.argv[1:]
        for chat in read(path)
    ]
    ray.init(include_dashboard=None if "RAY_ADDRESS" in os.environ else False, log_to_driver=False)
    workers = ray.data.ActorPoolStrategy(min_size=1, max_size=int(ray.cluster_resources()["CPU"]))
    results = ray.data.from_items(rows).map_batches(Analyze, batch_size=256, compute=workers)
    for row in results.iter_rows():
        print(row["result"])
