"""Every shipped config goes through the real command."""

import json
from pathlib import Path

import pytest
import yaml

CONFIGS = Path(__file__).parents[1] / "configs"
GROUPS = yaml.safe_load((CONFIGS / "experiments.yaml").read_text())
RECIPES = [recipe["configs"] for group in GROUPS.values() for recipe in group] + [
    ["emoseg/bilstm.yaml", "emoseg/paper.yaml"],
    ["erc/memory_masac.yaml", "erc/paper.yaml"],
    ["efr/transformer_masac.yaml", "efr/paper_masac.yaml"],
    ["efr/transformer_meld.yaml", "efr/paper_meld.yaml"],
    ["erc/first_stage.yaml"],
    ["efr/first_stage.yaml"],
    ["joint/teacher.yaml"],
    ["joint/minilm.yaml"],
    ["joint/minilm.yaml", "joint/continued.yaml", "joint/distilled.yaml"],
    ["joint/minilm.yaml", "joint/continued.yaml", "joint/final.yaml"],
    ["joint/custom.yaml"],
]


def test_no_config_is_left_out():
    shipped = {str(path.relative_to(CONFIGS)) for path in CONFIGS.glob("*/**/*.yaml")}
    assert shipped == {config for recipe in RECIPES for config in recipe}


@pytest.mark.parametrize("configs", RECIPES, ids=" ".join)
def test_config_fits_tests_and_records_its_scores(configs, small_run, emotrace, tmp_path):
    arguments = small_run(tmp_path, *configs)
    if configs[-1].endswith(("no_zone_mask.yaml", "predicted_emotions.yaml")):
        assert emotrace("fit", *small_run(tmp_path, configs[0]))[0] == 0
    if "joint/measure/goemotions.yaml" in configs:
        comments = tmp_path / "comments.tsv"
        comments.write_text("".join(f"Comment {i}\t17\tid{i}\n" for i in range(9)))
        arguments.append(f"--data.train={comments}")
    for command in ("fit", "test"):
        status, _, errors = emotrace(command, *arguments)
        assert status == 0, errors
    (path,) = tmp_path.glob("**/results/*/*.json")
    result = json.loads(path.read_text())
    assert result["val"].keys() == result["test"].keys() > {*result["intervals"]} != set()
    assert result["seeds"]["0"]["test"] == result["test"]
