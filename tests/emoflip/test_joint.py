import csv
import json
import shutil
from unittest.mock import Mock

import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModel

from datamodules.ediref import MasacErc
from emoflip.joint import unpadded
from emoflip.joint.export import _encoder_name
from emoflip.joint.model import Joint
from emoflip.joint.teachers import SoftTargets, distillation_loss
from emotrace import Analyzer, read
from emotrace.corpora.records import Record
from emotrace.runtime.flips import previous_turns
from emotrace.training.objective import CalibratedLogits
from emotrace.training.task import Task

MOODS = {"neutral": "Calm", "joy": "Upbeat"}


def own_table(samples, path, columns):
    rows = list(csv.DictReader((samples / "labelled.csv").open()))
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", delimiter=";")
        writer.writeheader()
        for row in rows:
            mood = MOODS.get(row["emotion"], "Upset")
            writer.writerow(row | {"emotion": mood, "spans": f"[{mood}: {row['text']}]"})
    return path


@pytest.mark.parametrize(("optional", "flags"), [(["triggers", "spans"], []), ([], ["--float"])])
def test_a_users_table_becomes_a_bundle_with_its_own_labels(
    optional, flags, small_run, emotrace, samples, tmp_path
):
    columns = ["conversation", "speaker", "text", "emotion", *optional]
    table, folder = own_table(samples, tmp_path / "mine.csv", columns), tmp_path / "bundle"
    arguments = [*small_run(tmp_path, "joint/custom.yaml"), f"--data.train={table}"]
    assert emotrace("fit", *arguments)[0] == emotrace("test", *arguments)[0] == 0
    status, _, errors = emotrace("export", next(tmp_path.glob("**/best.ckpt")), folder, *flags)
    assert status == 0, errors
    assert not any(str(tmp_path).encode() in path.read_bytes() for path in folder.iterdir())

    out = emotrace("analyze", table, "--model", folder, "--format=jsonl", "--given-emotions")[1]
    first = json.loads(out.splitlines()[0])
    assert list(first["turns"][0]["scores"]) == ["calm", "upbeat", "upset"]
    assert {bool(flip["triggers"]) for flip in first["flips"]} == {"triggers" in optional}
    analyzer, chats = Analyzer(folder), list(read(table))
    assert analyzer.bundle.manifest.takes_padding
    for turn in (turn for each in analyzer.analyze_many(chats) for turn in each.turns):
        alone = analyzer.analyze(turn.text).turns[0]
        assert alone.vector == pytest.approx(turn.vector, abs=1e-5)
        assert [span.text for span in alone.spans] == [span.text for span in turn.spans]
    if not optional:
        assert len(Analyzer(folder).segment(table.read_text())) == 1


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta"])
@torch.no_grad()
def test_padded_windows_get_the_states_that_transformers_gives_each_alone(kind):
    torch.manual_seed(0)
    sizes = {"hidden_size": 12, "num_attention_heads": 3, "intermediate_size": 8, "vocab_size": 30}
    config = AutoConfig.for_model(kind, num_hidden_layers=2, initializer_range=0.5, **sizes)
    model, lengths = AutoModel.from_config(config).eval(), [3, 7, 1, 6]
    ids, real = torch.randint(5, 30, (4, 8)), torch.arange(8) < torch.tensor(lengths)[:, None]
    states = unpadded.hidden_states(model, ids * real, real)
    for row, length in enumerate(lengths):
        alone = model(ids[None, row, :length]).last_hidden_state[0]
        torch.testing.assert_close(states[row, :length], alone, atol=1e-4, rtol=0)


def test_a_student_is_pulled_towards_its_teacher(small_run, emotrace, samples, tmp_path):
    emotrace("fit", *small_run(tmp_path, "erc/best_masac.yaml"))
    (path,) = tmp_path.glob("**/best.ckpt")
    teacher = Task.load_from_checkpoint(path).eval()
    records = MasacErc(train=str(samples / "erc.json")).records("train")[:3]
    labels = teacher.labels[::-1]  # a student may order its labels otherwise
    soft_targets = SoftTargets([str(path)], records, {"emotions": labels}, torch.device("cpu"))

    counts = [len(record.texts) for record in records]
    student = torch.zeros(sum(counts), len(labels), requires_grad=True)
    distillation_loss(
        records, CalibratedLogits(student, counts), {"erc_masac": soft_targets}
    ).backward()
    believed = torch.tensor(
        [row for _, p in teacher.predict_step(records) for row in p.emotion_scores.tolist()]
    )
    expected = (1 / len(labels) - believed.flip(-1)) / sum(counts)
    torch.testing.assert_close(student.grad, expected, atol=3e-4, rtol=0)


def test_a_script_teacher_finds_flips_and_their_triggers_for_the_student(
    small_run, emotrace, samples, tmp_path
):
    eager = ["--trainer.max_epochs=12", "--model.lr=0.01", "--model.encoder_lr=0.01"]
    emotrace("fit", *small_run(tmp_path, "joint/teacher.yaml"), *eager)
    (path,) = tmp_path.glob("**/best.ckpt")
    teacher = Task.load_from_checkpoint(path).eval()
    records = MasacErc(train=str(samples / "erc.json")).records("train")
    records = [record.unlabelled() for record in records]
    taught = SoftTargets([str(path)], records, {"emotions": teacher.labels}, torch.device("cpu"))
    flips = [(record, flip) for record in records for flip in taught.flips(record)]
    assert flips
    for record, flip in flips:
        assert flip.emotions[previous_turns(flip.speakers)[-1]] != flip.emotions[-1]
        _, (_, prediction) = teacher.predict_step([record, flip])
        assert flip.triggers == pytest.approx(prediction.trigger_scores, abs=0.03)

    def weights(teachers):
        flags = ["--data=datamodules.ediref.MasacErc", f"--data.train={samples / 'erc.json'}"]
        flags.append(f"--model.teachers={json.dumps(teachers)}")
        out = emotrace("fit", *small_run(tmp_path, "joint/minilm.yaml"), *flags)[1]
        student = Task.load_from_checkpoint(out.rpartition("Best checkpoint: ")[2].strip())
        return student.trigger_head.output.weight

    assert not weights({"erc_masac": [str(path)]}).equal(weights({}))


def test_a_teacher_that_sees_no_flip_does_not_weaken_anothers_triggers(monkeypatch):
    labels = ["neutral", "joy"]
    calm = [1, 0, 0, 0]  # the chance of each label, and then of a trigger at each distance
    answers = {"a": [calm, [0, 1, 0.4, 0.9]], "b": [calm, [0.6, 0.4, 0, 0]]}
    teacher = Mock(**{"eval.return_value.objectives": [Mock(kind="emotions", labels=labels)]})
    monkeypatch.setattr(Task, "load_from_checkpoint", Mock(return_value=teacher))
    monkeypatch.setattr(
        "emoflip.joint.teachers._probabilities", lambda _, path, __: np.array([answers[path.name]])
    )
    record = Record("1", "1", ["Hi.", "I won!"], ["Ana", "Ana"])
    taught = SoftTargets(list(answers), [record], {"emotions": labels}, torch.device("cpu"))
    (flip,) = taught.flips(record)
    assert (flip.emotions, flip.triggers) == (labels, [0.9, 0.4])


def test_a_bundle_names_the_origin_of_an_encoder_in_a_folder(tiny_encoder, samples, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"origin": "tiny, extended"}))
    summary = MasacErc(train=str(samples / "erc.json")).summary()
    assert _encoder_name(Joint(encoder=str(folder), summary=summary)) == "tiny, extended"


def test_teachers_for_a_corpus_that_is_not_there_are_refused(small_run, emotrace, tmp_path):
    arguments = [*small_run(tmp_path, "joint/custom.yaml"), '--model.teachers={"tabel": ["a"]}']
    assert "`teachers` names 'tabel'" in emotrace("fit", *arguments)[2]


def test_export_refuses_another_kind_of_model(small_run, emotrace, tmp_path):
    emotrace("fit", *small_run(tmp_path, "efr/best_meld.yaml"))
    status, _, errors = emotrace("export", next(tmp_path.glob("**/best.ckpt")), tmp_path / "out")
    assert status == 1
    assert "not a Joint" in errors
