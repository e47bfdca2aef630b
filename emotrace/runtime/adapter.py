"""What `emotrace adapt` adds to a bundle: a linear correction to its emotion head."""

import json
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from emotrace.runtime.probability import softmax

_FLOOR = 1e-4  # no label is so unlikely that a correction cannot raise it


class Adapter(NamedTuple):
    mapping: np.ndarray  # [old labels, new labels]: how each old label's probability is shared out
    weights: np.ndarray  # [vector width, new labels]
    bias: np.ndarray  # [new labels]

    def scores(self, old: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        """Turns' probabilities, from those before adapting and the turns' vectors."""
        return softmax(mapped_logits(old, self.mapping) + vectors @ self.weights + self.bias)

    def token_logits(self, old: np.ndarray) -> np.ndarray:
        """Spans learn nothing, and only take the new labels' names."""
        is_identity = np.array_equal(self.mapping, np.eye(len(self.mapping)))
        return old if is_identity else mapped_logits(softmax(old), self.mapping)


def mapped_logits(scores: np.ndarray, mapping: np.ndarray) -> np.ndarray:
    return np.log(scores @ mapping + _FLOOR)


def dumps(adapters: Iterable[Adapter]) -> bytes:
    return json.dumps([each._asdict() for each in adapters], default=np.ndarray.tolist).encode()


def loads(content: bytes) -> list[Adapter]:
    """A bundle that was adapted again has several, which apply in order."""
    return [Adapter(*(np.array(each[n]) for n in Adapter._fields)) for each in json.loads(content)]
