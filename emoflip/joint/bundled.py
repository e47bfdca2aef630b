"""A bundle as a LightningModule, so that `emotrace test` measures it through the Analyzer."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from emoflip.efr.objective import Triggers
from emoflip.erc.objective import Emotions
from emoflip.metrics import EmotionAndFlipScores
from emoseg.objective import Spans
from emotrace.analyzer import Analyzer
from emotrace.conversation import Turn
from emotrace.corpora.records import Batch, Pair, Prediction, Record
from emotrace.results import Analysis
from emotrace.training.task import Task


class EmotionsAndFlips(Emotions):
    metric = EmotionAndFlipScores


class Bundled(Task):
    """Trains nothing.

    Args:
        bundle: Its folder. By default, the model that ships.
        given_emotions: Give it a flip record's gold emotions. Otherwise it must find the flip too.
    """

    def __init__(
        self, bundle: str | None = None, given_emotions: bool = True, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.analyzer = Analyzer(bundle)
        self.given_emotions = given_emotions
        self.labels = self.analyzer.labels
        self.objectives = [
            Spans(self.summary),
            EmotionsAndFlips(self.summary),
            Triggers(self.summary),
        ]

    def predict_step(self, records: Batch) -> list[Pair]:
        return analyse(self.analyzer, records, self.given_emotions)

    def training_facts(self) -> dict[str, Any]:
        return {"bundle": self.analyzer.bundle.manifest.checksums}

    def get_extra_state(self) -> dict[str, dict[str, float]]:
        return {}  # the manifest has the settings


def analyse(
    analyzer: Analyzer, records: Sequence[Record], given_emotions: bool = True
) -> list[Pair]:
    pairs = []
    for given in (False, True):
        own = [r for r in records if (given_emotions and bool(r.triggers)) == given]
        analyses = analyzer.analyze_many(
            (turns_of(r.unlabelled()) for r in own), given_emotions=given
        )
        pairs += [
            (r, _prediction(r, a, analyzer.labels)) for r, a in zip(own, analyses, strict=True)
        ]
    return pairs


def turns_of(record: Record) -> list[Turn]:
    emotions = record.emotions or [None] * len(record.texts)
    turns = zip(record.speakers, record.texts, emotions, strict=True)
    return [Turn(speaker, text, emotion=emotion) for speaker, text, emotion in turns]


def _prediction(record: Record, analysis: Analysis, labels: list[str]) -> Prediction:
    turns = analysis.turns
    prediction = Prediction(
        spans=[turn.spans for turn in turns],
        emotions=[turn.emotion or "" for turn in turns],
        emotion_scores=np.array(
            [[turn.scores.get(label, 0.0) for label in labels] for turn in turns]
        ),
        flips=analysis.flips,
    )
    if record.triggers:
        prediction.trigger_scores = np.zeros(len(turns))
        for flip in analysis.flips:
            for trigger in flip.triggers if flip.turn == len(turns) - 1 else ():
                prediction.trigger_scores[trigger.turn] = trigger.score
        prediction.triggers = (prediction.trigger_scores > 0).astype(int).tolist()
    return prediction
