"""Keeps each part's latest timings in results/speed.json, and the docs in step with that file."""

import json
import re
from pathlib import Path

from benchmarks.speed import figures
from benchmarks.speed.timing import Timing

_MARKED = re.compile(r"(?<=<!-- speed -->).*?(?=<!-- /speed -->)", re.DOTALL)


def origin() -> dict[str, str | None]:
    import torch

    from emotrace.training import hardware
    from emotrace.training.runs.scores import commit

    return {"hardware": hardware.describe(torch.device("cpu")), "commit": commit()}


def record(root: Path, part: str, origin: dict[str, str | None], timings: list[Timing]) -> None:
    path = root / "results/speed.json"
    recorded = json.loads(path.read_bytes()) if path.exists() else {}
    rows = [{k: v for k, v in each._asdict().items() if v is not None} for each in timings]
    recorded[part] = {**origin, "timings": rows}
    path.write_text(json.dumps(recorded, indent=1) + "\n")

    parts = {name: [Timing(**row) for row in each["timings"]] for name, each in recorded.items()}
    hardware = " and ".join(sorted({each["hardware"] for each in recorded.values()}))
    _fill(root / "README.md", figures.headline(parts, hardware))
    _fill(root / "docs/performance.md", figures.tables(parts, hardware))


def _fill(page: Path, text: str) -> None:
    filled, places = _MARKED.subn(lambda _: f"\n\n{text}\n\n", page.read_text(encoding="utf-8"))
    if not places:
        raise SystemExit(f"{page} has no <!-- speed --> and <!-- /speed --> to write between")
    page.write_text(filled, encoding="utf-8")
