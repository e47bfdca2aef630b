"""A checkpoint may be a stranger's."""

import json
import os
import pickle
import sys

import pytest
import torch
from werkzeug import Response

from emoflip.joint.lineage import corpora_behind
from emotrace import EmotraceError
from emotrace.command import main
from emotrace.training.task import Task

EVIL = {"class_path": "stranger.Payload", "init_args": {}}
CONFIGS = {"partnered": "../tests/emoflip/partnered.yaml", "joint": "joint/custom.yaml"}


@pytest.fixture(scope="module")
def fitted(small_run, tmp_path_factory):

    paths = {}
    for name, config in CONFIGS.items():
        folder = tmp_path_factory.mktemp(name)
        assert main(["fit", *small_run(folder, config)]) == 0
        paths[name] = next(folder.glob("**/best.ckpt"))
    return paths


@pytest.fixture
def altered(fitted, tmp_path, monkeypatch):
    """Writes a checkpoint with one value changed, and checks that no stranger's code then ran."""
    (tmp_path / "stranger.py").write_text("class Payload: ...")
    monkeypatch.syspath_prepend(tmp_path)

    def write(name, place, value):
        checkpoint = within = torch.load(fitted[name])
        *parents, last = place.split(".")
        for key in parents:
            within = within[key]
        within[last] = value
        torch.save(checkpoint, tmp_path / "altered.ckpt")
        return tmp_path / "altered.ckpt"

    yield write
    assert not sys.modules.pop("stranger", None)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("hyper_parameters.partner", EVIL),
        ("hyper_parameters.partner", json.dumps(EVIL)),
        ("hyper_parameters._class_path", "stranger.Payload"),
        ("hyper_parameters._instantiator", "pytorch_lightning.cli.instantiate_module"),
        ("emotrace.class_path", "stranger.Payload"),
        ("emotrace.class_path", "emoflip.erc.context.nn.Linear"),
    ],
)
def test_a_checkpoints_model_names_no_strangers_class(
    place, value, altered, small_run, emotrace, tmp_path
):
    path = altered("partnered", place, value)
    arguments = small_run(tmp_path, CONFIGS["partnered"])
    status, _, errors = emotrace("validate", *arguments, f"--ckpt_path={path}")
    assert (status, errors.count("\n")) == (1, 1)
    with pytest.raises(EmotraceError):
        Task.load_from_checkpoint(path)


@pytest.mark.parametrize(
    "data", [EVIL, {"class_path": "datamodules.mixture.Mixture", "init_args": {"corpora": [EVIL]}}]
)
def test_export_builds_no_strangers_datamodule(data, altered, emotrace, tmp_path):
    status, _, errors = emotrace("export", altered("joint", "emotrace.data", data), tmp_path / "b")
    assert status == 1
    assert "names stranger.Payload" in errors


def test_a_plain_trainers_checkpoint_has_no_data_to_export_with(altered, emotrace, tmp_path):
    path = altered("joint", "emotrace.data", None)
    assert "names no data" in emotrace("export", path, tmp_path / "b")[2]
    assert corpora_behind(path) == {"data that a checkpoint does not name"}


def test_warm_heads_take_every_weight_and_no_calibration(altered, small_run, emotrace, tmp_path):
    path = altered("joint", "state_dict._extra_state.triggers.threshold", 0.123)
    flags = [f"--model.warm_start={path}", "--model.warm_heads=true", "--model.calibrate=false"]
    flags += [f"--model.{rate}=0" for rate in ("lr", "encoder_lr", "embedding_lr")]
    assert emotrace("fit", *small_run(tmp_path, CONFIGS["joint"]), *flags)[0] == 0
    earlier, now = (torch.load(p)["state_dict"] for p in (path, *tmp_path.glob("**/best.ckpt")))
    assert now.pop("_extra_state")["triggers"]["threshold"] == 0.5
    assert all(weight.equal(earlier[name]) for name, weight in now.items())


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("hyper_parameters.summary.labels", list("abcdefgh"), "heads are for other labels"),
        ("state_dict", {}, "do not fit this model"),
    ],
)
def test_a_warm_start_that_does_not_fit_is_named(
    place, value, message, altered, small_run, emotrace, tmp_path
):
    flags = [f"--model.warm_start={altered('joint', place, value)}", "--model.warm_heads=true"]
    assert message in emotrace("fit", *small_run(tmp_path, CONFIGS["joint"]), *flags)[2]


def test_a_checkpoints_pickle_cannot_run_code(small_run, emotrace, tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (path := tmp_path / "strange.ckpt").write_bytes(pickle.dumps(Payload(), protocol=2))
    arguments = small_run(tmp_path, CONFIGS["joint"])
    assert "not an emotrace checkpoint" in emotrace("test", *arguments, f"--ckpt_path={path}")[2]
    assert not (tmp_path / "ran").exists()


def test_only_the_user_chooses_where_texts_are_sent(small_run, emotrace, httpserver, tmp_path):

    def embed(request):
        texts = enumerate(request.json["input"])
        return Response(
            json.dumps({"data": [{"index": i, "embedding": [len(t)]} for i, t in texts]})
        )

    httpserver.expect_request("/v1/embeddings").respond_with_handler(embed)
    arguments = small_run(tmp_path, "efr/best_meld.yaml")
    mine = f"--model.encoder.endpoint={httpserver.url_for('/v1')}"
    assert emotrace("fit", *arguments, mine)[0] == 0
    (path,) = tmp_path.glob("**/best.ckpt")
    checkpoint = torch.load(path)
    checkpoint["hyper_parameters"]["encoder"]["endpoint"] = httpserver.url_for("/theirs")
    torch.save(checkpoint, path)

    assert "only to one that you name" in emotrace("test", *arguments)[2]
    teachers = f"--model.teachers={json.dumps({'table': [str(path)]})}"
    student = small_run(tmp_path, CONFIGS["joint"])
    assert "only to one that you name" in emotrace("fit", *student, teachers)[2]
    assert emotrace("test", *arguments, mine)[0] == 0
    assert {request.path for request, _ in httpserver.log} == {"/v1/embeddings"}


def test_an_unfinished_checkpoint_is_not_exported(fitted, emotrace, tmp_path):
    status, _, errors = emotrace("export", fitted["joint"].with_name("last.ckpt"), tmp_path / "b")
    assert status == 1
    assert "before training finished" in errors
    assert not (tmp_path / "b").exists()


def test_a_newer_format_is_refused(altered):
    with pytest.raises(EmotraceError, match="version 99; upgrade"):
        Task.load_from_checkpoint(altered("joint", "emotrace.format_version", 99))


def test_a_file_that_cannot_grow_gives_one_line_and_spoils_nothing(
    small_run, emotrace, tmp_path, monkeypatch
):
    resource = pytest.importorskip("resource")
    arguments = small_run(tmp_path, CONFIGS["joint"])
    emotrace("fit", *arguments)
    (last,) = tmp_path.glob("**/last.ckpt")
    before, limits = last.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    monkeypatch.setattr("sys.dont_write_bytecode", True)  # the limit would cut a .pyc file short
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2, limits[1]))
    try:
        longer = [f"--ckpt_path={last}", "--trainer.max_epochs=2"]
        status, _, errors = emotrace("fit", *arguments, *longer)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, errors) == (1, f"emotrace: {last}: File too large\n")
    assert last.read_bytes() == before
