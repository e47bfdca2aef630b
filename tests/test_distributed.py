"""Each LightningModule under DDP, with two CPU processes."""

import json
import subprocess
import sys

import pytest

RECIPES = [
    "emoseg/bilstm.yaml",
    "emoseg/best.yaml",
    "erc/memory_masac.yaml",
    "erc/probe_masac.yaml",
    "erc/best_masac.yaml",
    "../tests/emoflip/partnered.yaml",
    "efr/transformer_meld.yaml",
    "efr/best_meld.yaml",
    "joint/minilm.yaml",
]
# Lightning starts the second process by running this script again, so one launch serves all.
SCRIPT = """
import json, sys
from emotrace.command import main
for arguments in json.load(open(sys.argv[1])):
    for command in ("fit", "test"):
        assert main([command, *arguments]) == 0
"""
TWO = ["--trainer.accelerator=cpu", "--trainer.devices=2", "--trainer.strategy=ddp"]


@pytest.fixture
def trained(small_run, tmp_path_factory):
    folders = {recipe: tmp_path_factory.mktemp("ddp") for recipe in RECIPES}
    scratch = tmp_path_factory.mktemp("launch")
    runs = [
        [*small_run(folder, recipe), *TWO, "--data.batch_size=4"]
        for recipe, folder in folders.items()
    ]
    (scratch / "runs.json").write_text(json.dumps(runs))
    (scratch / "train.py").write_text(SCRIPT)
    subprocess.run([sys.executable, "train.py", "runs.json"], cwd=scratch, check=True, timeout=240)
    return folders


def test_two_processes_score_as_one_does(trained, small_run, emotrace, subtests):
    # As separate tests, these could go to several workers, and each would train every recipe.
    for recipe, folder in trained.items():
        with subtests.test(recipe):
            (path,) = folder.glob("results/*/*.json")
            two = json.loads(path.read_text())
            path.unlink()
            assert emotrace("test", *small_run(folder, recipe), "--data.batch_size=4")[0] == 0
            one = json.loads(path.read_text())
            for split in ("val", "test"):
                assert two[split] == pytest.approx(one[split], abs=1e-4)
