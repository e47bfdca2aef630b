"""Sharing a batch's windows among passes of the encoder."""

from collections.abc import Sequence

_MOST_TOKENS = 512  # keeps a pass's activations in the processor's cache
_LEAST_TOKENS = 24  # fewer are not worth handing to another thread
_MOST_PADDING = 96  # costs about as much as one more pass


def plan(lengths: Sequence[int], threads: int, padded: bool) -> list[list[int]]:
    """The numbers of the windows in each pass, longest first. A small batch has a pass a thread.

    >>> plan([20, 9, 30, 20, 20], threads=2, padded=True)
    [[2, 0], [3, 4, 1]]
    >>> plan([20, 9, 30, 20, 20], threads=1, padded=False)
    [[0, 3, 4], [2], [1]]
    """
    share = min(max(sum(lengths) / threads, _LEAST_TOKENS), _MOST_TOKENS)
    passes: list[list[int]] = []
    tokens = padding = width = 0
    last = -1.0
    for number in sorted(range(len(lengths)), key=lambda number: -lengths[number]):
        length = lengths[number]
        part = (tokens + length / 2) // share
        tokens, padding = tokens + length, padding + width - length
        if part != last or padding > (_MOST_PADDING if padded else 0):
            passes.append([])
            last, padding, width = part, 0, length
        passes[-1].append(number)
    # With the largest first, the threads finish together.
    return sorted(passes, key=lambda numbers: -sum(lengths[number] for number in numbers))
