import pytest
import torch

from emoflip.erc.objective import Emotions
from emotrace.corpora.counts import summarise
from emotrace.corpora.records import Record
from emotrace.training.objective import Logits

CHAT = Record("a1", "a1", ["x", "y", "z"], [*"ABA"], ["neutral", "joy", "fear"], corpus="chats")


@pytest.mark.parametrize(
    ("leanings", "helps"),
    [
        ({"chats": 2.0}, [2, 0, 0]),
        ({"chats/a": {"fear": 3.0, "joy": -1.0}, "chats/b": 5.0}, [0, -1, 3]),
    ],
)
def test_a_leaning_helps_its_labels_in_the_loss_of_its_own_records(leanings, helps):
    summary, scores = summarise([CHAT]), torch.eye(3)
    leaning = Emotions(summary, leanings=leanings).loss([CHAT], Logits(emotions=scores))
    helped = Emotions(summary).loss([CHAT], Logits(emotions=scores + torch.tensor(helps)))
    torch.testing.assert_close(leaning, helped)
