"""What the first release stored still opens whole. format1/make.py wrote it, with that release."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from emotrace.training.runs import checkpoints, migration, recipes, scores

RUNS = ["efr_meld/transformer", "efr_meld/best", "erc_masac/best", "custom/joint"]


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).parents[1] / "format1", tmp_path / "stored"))


def config(run):
    content = yaml.safe_load(Path(f"fitted/{run}/seed-0/config.yaml").read_text())
    del content["ckpt_path"]
    content["model"]["init_args"].pop("crowding", None)
    return f"--config={json.dumps(content)}"


def leaves(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return [leaf for each in inner for leaf in leaves(each)]
    return [value]


def answers(text, key):
    """The parts of each line's turns that the first release wrote and that a model decides."""
    turns = (turn for line in text.splitlines() for turn in json.loads(line)["turns"])
    return leaves([[turn.get(name) for name in key] for turn in turns])


@pytest.mark.parametrize("run", RUNS)
def test_a_checkpoint_predicts_as_it_did(run, emotrace):
    assert emotrace("predict", config(run), "--output=now.jsonl")[0] == 0
    key = ("emotion", "scores", "spans", "trigger", "trigger_score")
    then = answers(Path(f"fitted/{run}/seed-0/predictions.jsonl").read_text(), key)
    assert answers(Path("now.jsonl").read_text(), key) == pytest.approx(then, abs=5e-3)


@pytest.mark.parametrize("run", RUNS)
def test_a_results_file_keeps_its_seeds_when_one_is_added(run, emotrace):
    path = Path(f"results/{run}.json")
    before = json.loads(path.read_text())["seeds"]["0"]
    shutil.copytree(f"fitted/{run}/seed-0", f"fitted/{run}/seed-1")
    assert emotrace("test", config(run), "--seed_everything=1")[0] == 0
    seeds = scores.read(path)["seeds"]
    assert seeds["0"] == before
    assert seeds["1"]["settings"].keys() >= before["settings"].keys()
    assert seeds["1"]["seconds"] == before["seconds"]


def test_a_run_counts_as_done_and_can_be_extended(emotrace):
    folder = Path("fitted/efr_meld/transformer/seed-0")
    before = (folder / "best.ckpt").read_bytes()
    assert emotrace("fit", config(RUNS[0]))[0] == 0
    assert (folder / "best.ckpt").read_bytes() == before
    longer = [f"--ckpt_path={folder}/last.ckpt", "--trainer.max_epochs=3"]
    assert emotrace("fit", config(RUNS[0]), *longer)[0] == 0
    assert checkpoints.read(folder / "last.ckpt")["epoch"] == 2
    assert [path.name for path in folder.parent.glob("seed-*")] == ["seed-0"]


@pytest.mark.parametrize("exported_again", [False, True])
def test_a_bundle_answers_as_it_did(exported_again, emotrace):
    if exported_again:
        shutil.rmtree("bundle")
        assert (
            emotrace("export", "fitted/custom/joint/seed-0/best.ckpt", "bundle", "--float")[0] == 0
        )
    now = emotrace("analyze", "chat.txt", "--model=bundle", "--format=jsonl")[1]
    key = ("emotion", "scores")
    assert answers(now, key) == pytest.approx(
        answers(Path("chat.jsonl").read_text(), key), abs=5e-3
    )


def test_a_listed_argument_gets_its_earlier_value(monkeypatch):
    monkeypatch.setitem(migration._ADDED, "emoflip.joint.model.Joint", {"new": 0, "hidden": 1})
    arguments = checkpoints.read("fitted/custom/joint/seed-0/best.ckpt")["hyper_parameters"]
    assert (arguments["new"], arguments["hidden"]) == (0, 8)


def test_an_encoders_field_that_was_not_stored_has_its_default():
    def model(**fields):
        encoder = {"name": "some/encoder", **fields}
        return {"class_path": "emoflip.efr.pairs.PairEfr", "init_args": {"encoder": encoder}}

    assert recipes.same(model(), model(layers=[-1], special_tokens=False, respelling=None))
    assert not recipes.same(model(), model(special_tokens=True))
