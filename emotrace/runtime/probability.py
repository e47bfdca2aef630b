"""From logits to probabilities, in NumPy."""

import math

import numpy as np

DECIMALS = 4


def softmax(logits: np.ndarray) -> np.ndarray:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def sigmoid(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def rounded(probabilities: np.ndarray) -> list:
    """Plain floats, as results show them."""
    return probabilities.astype(np.float64).round(DECIMALS).tolist()
