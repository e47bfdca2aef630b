"""A large model of emotions and triggers, which labels real dialogues for the small one."""

from dataclasses import replace
from itertools import chain
from string import ascii_uppercase
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from emoflip.efr.objective import Triggers
from emoflip.efr.pair_head import PairHead
from emoflip.erc.context_head import ContextHead
from emoflip.erc.objective import Emotions
from emoflip.erc.script import Script
from emotrace.corpora.records import Batch, Record
from emotrace.runtime.flips import flip_turns
from emotrace.training.finetuned import FineTuned
from emotrace.training.objective import Logits, as_array, by_record
from emotrace.training.ragged import means

_HIDDEN = 256
_WINDOW = 13  # the turns, up to a flip, that are candidates for its triggers


class ScriptTeacher(FineTuned):
    """Reads a dialogue as one script, so that a flip and its candidates attend to each other."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.projection = nn.Linear(self.encoder.size, _HIDDEN)
        self.emotion_head = ContextHead(_HIDDEN, len(self.labels), 6, 0, dropout=0.1, mood=True)
        self.trigger_head = PairHead(_HIDDEN, self.labels, _WINDOW, 128, 0.1, skipping=True)
        self.emotions = Emotions(self.summary)
        self.triggers = Triggers(self.summary, at_least_one=True, weight=2.0)
        self.objectives = [self.emotions, self.triggers]

    def forward(self, records: Batch) -> Logits:
        turns = self._turn_vectors(records)
        return Logits(
            emotions=self.emotion_head.read(records, turns),
            triggers=self.trigger_head.read(records, turns),
        )

    def teach(self, records: Batch) -> list[np.ndarray]:
        """For each turn of each record, the chance of each emotion and then of each trigger.

        Triggers go by their distance from the turn, and are all zero where it is no flip.
        """
        turns, window = self._turn_vectors(records), self.trigger_head.window
        scores = self.emotions.calibrated(self.emotion_head.read(records, turns)).softmax(-1)
        taught = by_record(records, np.pad(as_array(scores), [(0, 0), (0, window)]))
        vectors = turns.split([len(record.texts) for record in records])
        for record, own, rows in zip(records, vectors, taught, strict=True):
            felt = replace(record, emotions=[self.labels[best] for best in rows.argmax(axis=1)])
            for turn in flip_turns(felt.speakers, felt.emotions):
                logits = self.trigger_head.read([felt.flip_at(turn, ())], own[: turn + 1])
                chances = as_array(self.triggers.chances(logits))[::-1][:window]
                rows[turn, len(self.labels) :][: len(chances)] = chances
        return taught

    def _turn_vectors(self, records: Batch) -> Tensor:
        """A flip's record is the beginning of its dialogue's, so only that one is encoded."""
        scripts, firsts, total = [], dict[tuple[str, ...], int](), 0
        for record in sorted(records, key=lambda record: -len(record.texts)):
            if (texts := tuple(record.texts)) not in firsts:
                firsts |= {texts[: end + 1]: total for end in range(len(texts))}
                scripts.append(Script(_lettered(record)))
                total += len(texts)
        tokens, vectors = self.encoder([script.text for script in scripts])
        turns = means(vectors, list(chain.from_iterable(map(Script.turn_sizes, scripts, tokens))))
        places = [firsts[tuple(each.texts)] + torch.arange(len(each.texts)) for each in records]
        return self.projection(turns)[torch.cat(places)]


def _lettered(record: Record) -> Record:
    """With letters for its speakers, since the student sees no names or roles either."""
    letters = dict(zip(dict.fromkeys(filter(None, record.speakers)), ascii_uppercase, strict=False))
    return replace(record, speakers=[letters.get(speaker or "") for speaker in record.speakers])
