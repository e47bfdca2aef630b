import json
from dataclasses import replace

import numpy as np
import pytest
import torch
import yaml

from datamodules.ediref import MasacErc
from emoflip.erc.objective import Emotions
from emoflip.joint.lessons import Lessons, key
from emoflip.joint.lineage import corpora_behind
from emoflip.joint.teachers import SoftTargets
from emotrace.corpora.counts import summarise
from emotrace.corpora.records import Record
from emotrace.errors import EmotraceError
from emotrace.training.objective import Logits

CPU = torch.device("cpu")
LABELS = ["neutral", "joy"]
CHAT = Record("1", "1", ["Hi.", "You won!", "Did I?"], ["Ana", "Ben", "Ana"], corpus="chats")


def lessons(last_turn, labels=LABELS):
    """Two calm turns, then one with these chances of two labels and of two triggers."""
    calm = [float(label == "neutral") for label in labels] + [0, 0]
    return Lessons("emotions", labels, {key(CHAT): np.array([calm, calm, last_turn])})


def targets(taught, records, tmp_path):
    taught.save(tmp_path / "lessons.npz")
    return SoftTargets([str(tmp_path / "lessons.npz")], records, {"emotions": LABELS}, CPU)


def test_a_file_teaches_what_its_checkpoint_did_once_that_is_gone(
    small_run, emotrace, samples, tmp_path
):
    emotrace("fit", *small_run(tmp_path, "joint/teacher.yaml"))
    (path,) = tmp_path.glob("**/best.ckpt")
    file, config, train = tmp_path / "kept.npz", tmp_path / "s.yaml", str(samples / "erc.json")
    data = {"class_path": "datamodules.ediref.MasacErc", "init_args": {"train": train}}
    model = {"init_args": {"teachers": {"erc_masac": [str(file)]}}}
    config.write_text(yaml.safe_dump({"data": data, "model": model}))
    assert "must name its data" in emotrace("teach", config, tmp_path / "other.npz", path)[2]
    assert emotrace("teach", config, file, path)[0] == 0

    records = MasacErc(train=train).records("train")
    asked, behind = Lessons.given_by(str(path), records, CPU), corpora_behind(path)
    path.unlink()
    kept = Lessons.given_by(str(file), records, CPU)
    assert kept.rows.keys() == asked.rows.keys() == set(map(key, records))
    for record, rows in asked.rows.items():
        np.testing.assert_allclose(kept.rows[record], rows, atol=0.0051)
    assert corpora_behind(file) == behind == {"table"}
    flags = [f"--data={json.dumps(data)}", f"--config={json.dumps({'model': model})}"]
    assert emotrace("fit", *small_run(tmp_path, "joint/minilm.yaml"), *flags)[0] == 0


def test_a_flips_triggers_come_only_from_the_teachers_that_found_it():
    several = [lessons([0.2, 0.8, 0.4, 0.9]), lessons([0.1, 0.9, 0, 0], LABELS[::-1])]
    (rows,) = Lessons.mean(several, LABELS).rows.values()
    np.testing.assert_allclose(rows[-1], [0.55, 0.45, 0.4, 0.9])


def test_a_slight_feeling_is_a_flip_with_soft_triggers(tmp_path):
    (flip,) = targets(lessons([0.6, 0.4, 0.25, 0.75]), [CHAT], tmp_path).flips(CHAT)
    assert (flip.emotions, flip.triggers) == (["neutral", "neutral", "joy"], [0, 0.75, 0.25])


def test_a_changed_text_gets_no_lesson(tmp_path):
    changed = replace(CHAT, id="2", texts=["Hi.", "You lost.", "Did I?"])
    taught = targets(lessons([0, 1, 0, 1]), [CHAT, changed], tmp_path)
    assert list(taught.targets) == [CHAT.id]
    assert not list(taught.flips(changed))
    with pytest.raises(EmotraceError, match="no lesson is for 'chats'"):
        targets(lessons([0, 1, 0, 1]), [changed], tmp_path)


@pytest.mark.parametrize("pickled", [False, True])
def test_a_file_that_holds_no_lessons_is_refused(pickled, tmp_path):
    path = tmp_path / "lessons.npz"
    np.savez(path, percent=np.array([{}])) if pickled else path.write_text("hello")
    with pytest.raises(EmotraceError, match="not a file of lessons"):
        Lessons.load(path)


def test_a_student_leans_from_its_teacher_as_it_does_from_labels():
    summary = summarise([replace(CHAT, emotions=["neutral", "joy", "joy"])])
    emotions, records = Emotions(summary, leanings={"chats": 2.0}), [CHAT, replace(CHAT, corpus="")]
    learnt = emotions.calibrated_logits(records, Logits(emotions=torch.zeros(6, 2))).logits
    assert learnt[:, summary["labels"].index("neutral")].tolist() == [2, 2, 2, 0, 0, 0]
