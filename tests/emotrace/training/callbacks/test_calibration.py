import pytest
import torch

from emoflip.efr.objective import Triggers
from emoflip.erc.objective import Emotions
from emotrace.corpora.counts import summarise
from emotrace.corpora.records import Record
from emotrace.training.callbacks.calibration import calibrate
from emotrace.training.objective import Logits
from emotrace.training.runs import checkpoints


def chosen(kind, logits, **labels):
    size = len(next(iter(labels.values())))
    records = [Record("0", "0", ["text"] * size, ["A"] * size, **labels)]
    objective = kind(summarise(records))
    calibrate(objective, [(records, logits)])
    return objective


def test_the_temperature_brings_confidence_down_to_accuracy():
    sure = torch.tensor([[0.99, 0.01]] * 10).log()
    objective = chosen(Emotions, Logits(emotions=sure), emotions=["joy"] * 8 + ["fear"] * 2)
    assert objective.calibrated(sure).softmax(-1)[0, 0] == pytest.approx(0.8, abs=0.02)


def test_the_prior_rescues_a_rare_emotion_that_narrowly_loses():
    logits = torch.tensor([[3.0, 0.0]] * 9 + [[0.4, 0.0]])
    objective = chosen(Emotions, Logits(emotions=logits), emotions=["joy"] * 9 + ["fear"])
    assert objective.calibrated(logits).argmax(-1).tolist() == [0] * 9 + [1]


def test_the_threshold_falls_between_triggers_and_other_turns():
    logits = torch.tensor([-4.0] * 4 + [0.2] * 4 + [4.0] * 2)
    objective = chosen(Triggers, Logits(triggers=logits), triggers=[0] * 8 + [1] * 2)
    low, high = objective.chances(logits)[7:9]
    assert 0.5 < low <= objective.settings["threshold"] < high


def test_fit_calibrates_the_best_checkpoint_only_if_asked(small_run, emotrace, tmp_path):
    def settings(calibrates):
        folder = tmp_path / str(calibrates)
        arguments = small_run(folder, "efr/transformer_meld.yaml")
        emotrace("fit", *arguments, f"--model.calibrate={calibrates}")
        checkpoint = checkpoints.read(next(folder.glob("**/best.ckpt")), finished=True)
        return checkpoint["state_dict"]["_extra_state"]["triggers"]

    assert settings(False) == {"temperature": 1.0, "threshold": 0.5} != settings(True)
