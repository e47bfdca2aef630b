import numpy as np
import pytest

from emotrace.learning.fitting import fit
from emotrace.runtime.probability import softmax

OLD = ["neutral", "joy", "anger"]


def sample(size, seed=0, width=40):
    """The scores of a model that is usually right, vectors of noise, and the true labels."""
    random = np.random.default_rng(seed)
    targets = random.integers(3, size=size)
    scores = softmax(3 * np.eye(3)[targets] + random.normal(size=(size, 3)))
    return scores, random.normal(size=(size, width)), targets


def accuracy(adapter, scores, vectors, targets):
    return (adapter.scores(scores, vectors).argmax(1) == targets).mean()


def test_a_few_labels_do_not_undo_what_the_model_knew():
    scores, vectors, targets = sample(2000, seed=1)
    before = (scores.argmax(1) == targets).mean()
    assert accuracy(fit(*sample(30), OLD, OLD), scores, vectors, targets) > before - 0.01


def test_what_only_the_vectors_show_is_learnt():
    def telling(size, seed):
        scores, vectors, targets = sample(size, seed)
        vectors[:, :3] += 6 * np.eye(3)[targets]
        return np.full_like(scores, 1 / 3), vectors, targets

    assert accuracy(fit(*telling(100, 0), OLD, OLD), *telling(500, 1)) > 0.95


def test_renamed_labels_are_matched_to_the_old_ones():
    scores, vectors, targets = sample(100)
    adapter = fit(scores, vectors, (targets + 1) % 3, OLD, ["c", "a", "b"])
    assert adapter.mapping.argmax(1).tolist() == [1, 2, 0]
    assert adapter.mapping.sum(1) == pytest.approx(1)


def test_the_fit_does_not_depend_on_the_vectors_units():
    scores, vectors, targets = sample(60)
    found = [
        fit(scores, each, targets, OLD, OLD).scores(scores, each)
        for each in (vectors, 100 * vectors + 7)
    ]
    assert found[0] == pytest.approx(found[1], abs=1e-3)
