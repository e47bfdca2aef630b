"""The joint model's LightningModule."""

from typing import Any

import torch
from torch import Tensor, nn

from emoflip.efr.objective import Triggers
from emoflip.efr.pair_head import PairHead
from emoflip.erc.context_head import ContextHead
from emoflip.erc.objective import Emotions
from emoflip.joint.teachers import SoftTargets, distillation_loss
from emoseg.boundary import SpanHead
from emoseg.objective import Spans
from emotrace.corpora.records import Batch, texts_of
from emotrace.errors import EmotraceError
from emotrace.training.finetuned import FineTuned
from emotrace.training.objective import Logits
from emotrace.training.ragged import means


class Joint(FineTuned):
    """One pass of the encoder over each turn feeds the span, emotion and trigger heads.

    Args:
        hidden: The size of a turn's vector.
        context_turns: How many earlier turns the emotion head reads. It reads no later one.
        trigger_window: How many turns, up to a flip, are candidates for its triggers.
        mood: Let the emotion head carry a speaker's mood forward.
        skip_fillers: Let the trigger head learn which turns add no distance.
        trigger_hidden: The trigger head's width.
        trigger_loss: The weight of its loss.
        mixed_weight: How much more the span head learns from texts with several emotions.
        boundary_limit: How far a boundary can push a span from its best label, in logits.
        leanings: For a corpus, or `corpus/start of id`, how far to lean from neutral on its like.
        teachers: For a corpus's name, the checkpoints to distil its records from.
        distillation: The weight of their loss, beside that of the labels.
        warm_heads: Take the heads from `warm_start` too, and not only the encoder.
        rebalance: Weight each emotion by its count to the power of minus this.
    """

    def __init__(
        self,
        hidden: int = 128,
        context_turns: int = 6,
        trigger_window: int = 6,
        mood: bool = False,
        skip_fillers: bool = False,
        trigger_hidden: int = 64,
        trigger_loss: float = 1.0,
        mixed_weight: float = 1.0,
        boundary_limit: float | None = None,
        leanings: dict[str, float] | None = None,
        teachers: dict[str, list[str]] | None = None,
        distillation: float = 1.0,
        warm_heads: bool = False,
        rebalance: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if "emotions" not in self.summary["teaches"]:
            raise EmotraceError("the training data gives no turn an emotion")
        self.projection = nn.Linear(self.encoder.size, hidden)
        self.span_head = SpanHead(self.encoder.size, len(self.labels))
        self.emotion_head = ContextHead(hidden, len(self.labels), context_turns, 0, 0.1, mood)
        self.trigger_head = PairHead(
            hidden, self.labels, trigger_window, trigger_hidden, 0.3, skip_fillers
        )
        self.spans = Spans(self.summary, True, mixed_weight, boundary_limit)
        self.emotions = Emotions(self.summary, rebalance, leanings)
        self.triggers = Triggers(self.summary, at_least_one=True, weight=trigger_loss)
        self.objectives = [self.spans, self.emotions, self.triggers]
        self.teachers, self.distillation = teachers or {}, distillation
        self.warm_heads = warm_heads
        self._soft_targets: dict[str, SoftTargets] = {}

    def forward(self, records: Batch) -> Logits:
        texts = texts_of(records)
        numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
        tokens, vectors = self.encoder(list(numbers))
        sizes = [each.size for each in tokens]
        chosen = [numbers[text] for text in texts]
        ranges = torch.arange(len(vectors)).split(sizes)
        places = torch.cat([ranges[number] for number in chosen])
        token_emotions, boundaries = self.span_head(vectors)
        turns = self.projection(means(vectors, sizes))[chosen]
        return Logits(
            [tokens[number] for number in chosen],
            token_emotions[places],
            boundaries[places],
            self.emotion_head.read(records, turns),
            self.trigger_head.read(records, turns),
        )

    def on_train_start(self) -> None:
        records = self.corpus.records("train")
        labels = {objective.kind: objective.labels for objective in self.objectives}
        for corpus, paths in self.teachers.items():
            own = [record for record in records if record.corpus == corpus]
            if not own:
                raise EmotraceError(f"`teachers` names {corpus!r}, which the training data lacks")
            self._soft_targets[corpus] = SoftTargets(paths, own, labels, self.device)

    def training_loss(self, records: Batch) -> Tensor:
        taught = [(r, self._soft_targets[r.corpus]) for r in records if r.corpus in self.teachers]
        flips = [flip for record, targets in taught for flip in targets.flips(record)]
        return super().training_loss([*records, *flips])

    def loss(self, records: Batch, logits: Logits) -> Tensor:
        loss = super().loss(records, logits)
        for objective in self.objectives:
            own = {c: each for c, each in self._soft_targets.items() if each.kind == objective.kind}
            if own:
                calibrated = objective.calibrated_logits(records, logits)
                loss = loss + self.distillation * distillation_loss(records, calibrated, own)
        # A batch may hold no flip, and DDP wants a gradient for every weight at every step.
        return loss + 0 * sum(weight.sum() for weight in self.trigger_head.parameters())
