"""Tokenising and windowing, the same in training and in analysis."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import tokenizers

_SENTENCE_ENDS = frozenset(".!?…।\n\r")


class Tokens(NamedTuple):
    """One text as an encoder reads it.

    A word is a run of tokens that follows white space. Spans break only between words, so they
    never cut a word or an emoji.
    """

    size: int  # the number of tokens, special ones aside
    windows: list[list[int]]  # token ids, each window framed by the special tokens
    words: list[int]  # the first token of each word
    offsets: list[int]  # the first character of each word


class Tokenizer:
    """Turns texts of any length into windows of at most `window` tokens and their frame."""

    def __init__(self, backend: tokenizers.Tokenizer, window: int) -> None:
        backend.no_padding()
        backend.no_truncation()
        backend.encode_special_tokens = True  # "[SEP]" in a user's text is text
        self.backend = backend
        self.window = window
        probe = backend.encode("a")
        inner = [i for i, sequence in enumerate(probe.sequence_ids) if sequence is not None]
        self._opening: list[int] = probe.ids[: inner[0]]
        self._closing: list[int] = probe.ids[inner[-1] + 1 :]
        self.longest = len(self._opening) + window + len(self._closing)
        self.content = slice(len(self._opening), -len(self._closing) or None)
        """Selects, from a window, the tokens of the text."""

    def __call__(self, texts: Sequence[str]) -> list[Tokens]:
        encodings = self.backend.encode_batch(list(texts), add_special_tokens=False)
        return [self._tokens(*pair) for pair in zip(texts, encodings, strict=True)]

    def _tokens(self, text: str, encoding: tokenizers.Encoding) -> Tokens:
        ids = encoding.ids
        if not ids or text.isspace():
            return Tokens(0, [], [], [])
        words, offsets = [0], [len(text) - len(text.lstrip())]
        for token, (start, _) in enumerate(encoding.offsets):
            start += text[start : start + 1] == " "  # SentencePiece counts the space before a word
            if token and start > offsets[-1] and text[start - 1].isspace():  # noqa: SIM102
                if text[start : start + 1].strip():
                    words.append(token)
                    offsets.append(start)
        cuts = [0]
        while len(ids) - cuts[-1] > self.window:
            cuts.append(self._window_end(text, words, offsets, cuts[-1]))
        windows = [self._opening + ids[a:b] + self._closing for a, b in pairwise([*cuts, len(ids)])]
        return Tokens(len(ids), windows, words, offsets)

    def _window_end(self, text: str, words: list[int], offsets: list[int], start: int) -> int:
        """End a window at its last sentence, failing that its last word, failing that its limit."""
        limit = start + self.window
        candidates = range(bisect_right(words, start), bisect_right(words, limit))
        for word in reversed(candidates):
            if not _SENTENCE_ENDS.isdisjoint(text[offsets[word - 1] : offsets[word]][-3:]):
                return words[word]
        return words[candidates[-1]] if candidates else limit
