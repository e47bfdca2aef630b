"""The files that `predict` writes, which `emotrace score` reads."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from emotrace.corpora.records import Pair, Prediction, Record
from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.runtime.probability import rounded


def write_answers(path: Path, pairs: Sequence[Pair], labels: Sequence[str]) -> None:
    """Write .txt as SemEval answers, .json as the segmentation corpus, and .jsonl in full."""
    if path.suffix == ".txt" and any(p.emotions or p.triggers for _, p in pairs):
        lines = [
            str(label)
            for record, prediction in pairs
            for label in (prediction.triggers if record.triggers else prediction.emotions)
        ]
    elif path.suffix == ".json" and all(len(p.spans) == 1 for _, p in pairs):
        lines = [json.dumps({record.id: _sentence(record, p) for record, p in pairs}, indent=1)]
    elif path.suffix == ".jsonl":
        lines = [json.dumps(_in_full(*pair, labels), ensure_ascii=False) for pair in pairs]
    else:
        raise EmotraceError(f"{path}: use .json for spans, .txt for turn labels, or .jsonl for any")
    with replacing(path) as scratch:
        scratch.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def _sentence(record: Record, prediction: Prediction) -> dict[str, Any]:
    segments = [{"Segment": span.text, "Emotion": span.emotion} for span in prediction.spans[0]]
    return {"full sentence": record.texts[0], "num_segments": len(segments), "segments": segments}


def _in_full(record: Record, prediction: Prediction, labels: Sequence[str]) -> dict[str, Any]:
    columns: dict[str, Any] = {"speaker": record.speakers, "text": record.texts}
    if prediction.spans:
        columns["spans"] = [[span.to_dict() for span in turn] for turn in prediction.spans]
    if prediction.emotion_scores is not None:
        columns["emotion"] = prediction.emotions
        scores = rounded(prediction.emotion_scores)
        columns["scores"] = [dict(zip(labels, turn, strict=True)) for turn in scores]
    if prediction.trigger_scores is not None:
        columns["trigger"] = prediction.triggers
        columns["trigger_score"] = rounded(prediction.trigger_scores)
    turns = [dict(zip(columns, turn, strict=True)) for turn in zip(*columns.values(), strict=True)]
    return {"id": record.id, "turns": turns}
