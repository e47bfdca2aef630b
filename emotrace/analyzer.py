"""The Analyzer: spans, emotions, flips and triggers from a model bundle."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.labels import canonical
from emotrace.readers import conversation_from, is_frame, read
from emotrace.results import Analysis, AnalyzedTurn, Flip, Span
from emotrace.runtime.bundle import DEFAULT, Bundle
from emotrace.runtime.encoding import Encoding
from emotrace.runtime.threads import thread_count
from emotrace.runtime.tracing import Step, Trace, advance

# A batch's size is its characters, and this many more for each turn.
_TURN_COST = 16
_FIRST_BATCH, _LARGEST_BATCH = 2_000, 128_000


class Analyzer:
    """Analyses text on this machine, with the bundled model or a folder from `emotrace export`.

    `threads` is how many cores to use, by default all that the process may. An Analyzer can be
    shared between threads, and pickled for other processes.
    """

    def __init__(
        self, model: str | os.PathLike[str] | Bundle | None = None, *, threads: int | None = None
    ) -> None:
        if threads is not None and threads < 1:
            raise EmotraceError(f"threads must be at least 1, not {threads}")
        self._source = (
            model if model is None or isinstance(model, Bundle) else Path(model).absolute()
        )
        source = self._source or DEFAULT
        self.bundle = source if isinstance(source, Bundle) else Bundle.load(source)
        self.threads = threads

    def __getstate__(self) -> tuple[Any, int | None]:
        return self._source, self.threads

    def __setstate__(self, state: tuple[Any, int | None]) -> None:
        Analyzer.__init__(self, state[0], threads=state[1])

    def __repr__(self) -> str:
        return f"Analyzer(labels={self.labels})"

    @property
    def labels(self) -> list[str]:
        return list(self.bundle.manifest.labels)

    def segment(self, text: str) -> list[Span]:
        """The stretches of a text, each with its emotion."""
        if not isinstance(text, str):
            raise EmotraceError(f"segment takes a string, not a {type(text).__name__}")
        return self.analyze(text).turns[0].spans

    def analyze(self, turns: Any, emotions: Sequence[str | None] | None = None) -> Analysis:
        """Analyse one conversation: (speaker, text) pairs, or anything that `read` gives.

        Pass `emotions`, one for each turn, to get the flips and triggers of your own labels.
        """
        conversation = conversation_from(turns)
        if emotions is not None:
            if len(emotions) != len(conversation.turns):
                raise EmotraceError(f"{len(emotions)} emotions for {len(conversation.turns)} turns")
            conversation.turns[:] = map(_labelled, conversation.turns, emotions)
        batches = self._batches([conversation], emotions is not None, _LARGEST_BATCH // 4)
        (analysis,) = self._analyze(batches, None)
        return analysis

    def analyze_many(
        self,
        conversations: Iterable[Any],
        *,
        given_emotions: bool = False,
        progress: Callable[[int], object] | None = None,
    ) -> Iterator[Analysis]:
        """Analyse conversations lazily and in order, much faster than one by one.

        With `given_emotions`, a turn that came with an emotion keeps it. `progress` is called with
        the number of turns in each finished batch.
        """
        if isinstance(conversations, str | os.PathLike):
            raise EmotraceError("analyze_many takes conversations, such as those from read(path)")
        if is_frame(conversations):
            conversations = read(conversations)
        checked = (conversation_from(each, str(i)) for i, each in enumerate(conversations))
        return self._analyze(self._batches(checked, given_emotions, _FIRST_BATCH), progress)

    def live(self, id: str = "live") -> "Live":
        """Start a conversation that arrives one turn at a time."""
        return Live(self.bundle, id)

    def _analyze(
        self, batches: Iterable["_Batch"], progress: Callable[[int], object] | None
    ) -> Iterator[Analysis]:
        for batch, encoding in self._ahead(batches):
            advance(self.bundle, batch.steps, encoding.result())
            if progress:
                progress(sum(len(step.turns) for step in batch.steps))
            yield from (trace.result for trace in batch.finished)

    def _ahead(self, batches: Iterable["_Batch"]) -> Iterator[tuple["_Batch", Encoding]]:
        """Hand a batch over once the next is encoding, so that the cores never wait for Python."""
        waiting = []
        try:
            for batch in batches:
                texts = [turn.text for step in batch.steps for turn in step.turns]
                is_brief = len(texts) == 1 and len(texts[0]) < _FIRST_BATCH
                threads = 1 if is_brief else thread_count(self.threads)
                waiting.append((batch, Encoding(self.bundle, texts, threads)))
                if len(waiting) > 1:
                    yield waiting[0]
                    del waiting[0]
            yield from waiting
        finally:
            for _, encoding in waiting:
                encoding.cancel()

    def _batches(
        self, conversations: Iterable[Conversation], given: bool, limit: int
    ) -> Iterator["_Batch"]:
        """Batches run across conversations, and grow from `limit` so that a result comes soon."""
        batch, size = _Batch([], []), 0
        for conversation in conversations:
            if given and conversation.turns and not any(t.emotion for t in conversation.turns):
                raise EmotraceError(f"{conversation.id}: none of its turns has an emotion given")
            trace, turns = Trace(conversation.id, self.bundle.manifest), list[Turn]()
            for turn in conversation.turns:
                if size >= limit:
                    batch.steps.append(Step(trace, turns))
                    yield batch
                    batch, turns, size, limit = (
                        _Batch([], []),
                        [],
                        0,
                        min(4 * limit, _LARGEST_BATCH),
                    )
                turns.append(turn if given or not turn.emotion else turn._replace(emotion=None))
                size += len(turn.text) + _TURN_COST
            batch.steps.append(Step(trace, turns))
            batch.finished.append(trace)
        yield batch


class _Batch(NamedTuple):
    steps: list[Step]
    finished: list[Trace]  # those that these steps complete


class Update(NamedTuple):
    """What one live turn adds."""

    turn: AnalyzedTurn
    flip: Flip | None


class Live:
    """A conversation in progress. `analysis` is what `analyze` would say of its turns so far."""

    def __init__(self, bundle: Bundle, id: str) -> None:
        self._bundle = bundle
        self._trace = Trace(id, bundle.manifest)

    @property
    def analysis(self) -> Analysis:
        return self._trace.result

    def add(self, speaker: str | None, text: str, emotion: str | None = None) -> Update:
        """Analyse the next turn. Its cost does not grow with the conversation."""
        (turn,) = conversation_from([Turn(speaker, text)], self.analysis.id).turns
        encoded = Encoding(self._bundle, [turn.text], 1).result()
        advance(self._bundle, [Step(self._trace, [_labelled(turn, emotion)])], encoded)
        turns, flips = self.analysis.turns, self.analysis.flips
        return Update(turns[-1], flips[-1] if flips and flips[-1].turn == len(turns) - 1 else None)


def _labelled(turn: Turn, emotion: str | None) -> Turn:
    if not isinstance(emotion, str | None):
        raise EmotraceError(f"an emotion is a string or None, not {emotion!r}")
    return turn._replace(emotion=canonical(emotion or "") or None)
