"""Which records go into which batch, and to which process."""

import random
from collections.abc import Callable, Iterator

from torch.utils.data import Sampler


class Batches(Sampler[list[int]]):
    """One process's share of the batches that `plan` draws for each epoch.

    Every process gets equally many, or they would wait for each other. Training repeats a batch to
    make up the number. The other splits add empty ones, so that scores do not depend on it.
    """

    def __init__(
        self,
        plan: Callable[[random.Random], list[list[int]]],
        seed: int,
        rank: int,
        world_size: int,
        training: bool,
    ) -> None:
        self._plan, self._seed = plan, seed
        self._rank, self._world_size, self._training = rank, world_size, training
        self.sampler = self  # where Lightning looks for `set_epoch`
        self.set_epoch(0)

    def set_epoch(self, epoch: int) -> None:
        batches = self._plan(random.Random(f"{self._seed}/{epoch}"))
        spare = batches if self._training else [[]]
        batches += (spare * self._world_size)[: -len(batches) % self._world_size]
        self._batches = batches[self._rank :: self._world_size]

    def __iter__(self) -> Iterator[list[int]]:
        yield from self._batches  # lazily: on resuming, the epoch is set after `iter` is called

    def __len__(self) -> int:
        return len(self._batches)
