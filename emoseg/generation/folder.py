"""The files that the steps hand to one another."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emotrace.corpora.parsing import read_text
from emotrace.corpora.replies import TAG_NAMES, Example
from emotrace.corpora.segmentation import read_sentences
from emotrace.errors import EmotraceError
from emotrace.files import replacing


@dataclass(frozen=True)
class Folder:
    """Raw replies, sets of sentences in the authors' JSON, and a report with a part a step."""

    path: Path

    def reply_path(self, number: int) -> Path:
        return self.path / "replies" / f"{number:05}.txt"

    def reply_paths(self) -> list[Path]:
        return sorted(self.path.glob("replies/*.txt"))

    def read(self, name: str) -> list[Example]:
        path = self.path / f"{name}.json"
        if not path.exists():
            raise EmotraceError(f"{path} is missing: run the earlier steps first.")
        return [
            Example(record.texts[0], tuple(segments))
            for record in read_sentences(path, TAG_NAMES)
            for segments in record.segments
        ]

    def write(self, name: str, examples: list[Example]) -> None:
        self._dump(name, dict(enumerate(map(_entry, examples))))

    def read_report(self) -> dict[str, Any]:
        path = self.path / "report.json"
        try:
            return dict(json.loads(read_text(path))) if path.exists() else {}
        except (ValueError, TypeError):
            raise EmotraceError(f"{path} is not a report: move it away.") from None

    def write_report(self, report: dict[str, Any]) -> None:
        self._dump("report", report)

    def _dump(self, name: str, content: object) -> None:
        with replacing(self.path / f"{name}.json") as scratch:
            scratch.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", "utf-8")


def _entry(example: Example) -> dict[str, Any]:
    parts = [
        {"Segment": example.text[start:end], "Emotion": TAG_NAMES[emotion]}
        for start, end, emotion in example.segments
    ]
    # The parts must add up to the sentence, so marks before the first word are left out.
    sentence = example.text[example.segments[0].start :]
    return {"full sentence": sentence, "num_segments": len(parts), "segments": parts}
