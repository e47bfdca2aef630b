"""Tests download nothing: they build a tiny encoder, and write only to temporary folders."""

import json
import os
import string
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["HF_HUB_OFFLINE"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def scratch_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EMOTRACE_CACHE", str(folder))
        patch.setenv("WANDB_CACHE_DIR", str(folder))
        patch.setenv("WANDB_DATA_DIR", str(folder))
        yield folder


@pytest.fixture(scope="session")
def samples():
    return ROOT / "examples" / "samples"


@pytest.fixture(scope="session")
def corpora():
    folder = Path(os.environ.get("EMOTRACE_DATA", "nowhere"))
    if not (folder / "ediref").is_dir():
        pytest.skip("needs the real corpora in EMOTRACE_DATA")
    return folder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory, samples):
    """A one-layer BERT with random weights, which knows the samples' words."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = {w for w in (samples / "erc.json").read_text().lower().split() if w.isalpha()}
    characters = string.ascii_lowercase + string.digits + string.punctuation + "†"
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words | set(characters))]
    vocabulary += [f"##{character}" for character in characters]
    folder = tmp_path_factory.mktemp("tiny-encoder")
    BertTokenizer({token: i for i, token in enumerate(vocabulary)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 32}
    config = BertConfig(vocab_size=len(vocabulary), num_hidden_layers=1, **sizes)
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def emotrace(capsys):
    """Runs the command in this process, and gives its exit status, output and errors."""
    from emotrace.command import main

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def small_run(tiny_encoder, samples):
    """The arguments that run some shipped configs on the tiny encoder and the samples."""
    import yaml

    def arguments(folder, *configs):
        paths = [ROOT / "configs" / config for config in configs]
        model, data = {}, {}
        for config in (yaml.safe_load(path.read_text()) for path in paths):
            model |= config.get("model", {}).get("init_args", {})
            data = config["data"] if "class_path" in config.get("data", {}) else data
        changes = {}
        if isinstance(model.get("encoder"), dict):
            changes["encoder"] = {"name": tiny_encoder, "endpoint": None}
        elif "encoder" in model:
            changes = {"encoder": tiny_encoder}
        if "partner" in model:
            changes["partner"] = model["partner"] | {"encoder": tiny_encoder, "hidden": 16}
        changes |= dict.fromkeys(model.keys() & {"teachers", "bundle", "warm_start"})
        changes |= dict.fromkeys(model.keys() & {"hidden", "width", "feed_forward"}, 16)
        overlay = {
            "runs": str(folder / "runs"),
            "results": str(folder / "results"),
            "wandb": "disabled",
            "data": _on_samples(data, samples),
            "trainer": {"max_epochs": 1, "enable_progress_bar": False, "precision": "32-true"},
        } | ({"model": {"init_args": changes}} if changes else {})
        return [f"--config={config}" for config in (*paths, json.dumps(overlay))]

    return arguments


def _on_samples(data, samples):
    kind = data["class_path"].rpartition(".")[2]
    if kind == "EnglishCauses":  # it reads no file of a user's
        flips = {"class_path": "datamodules.ediref.MeldFr", "init_args": {"labels": None}}
        return _on_samples(flips, samples)
    if kind == "Mixture":
        small = [_on_samples(each, samples) for each in data["init_args"]["corpora"]]
        table = _on_samples({"class_path": "datamodules.labelled.LabelledTable"}, samples)
        corpora = [each for each in small if each["init_args"]] or [table]
        return data | {"init_args": {"corpora": corpora, "extra": None}}
    files = {
        "Segmentation": samples / "segmentation.json",
        "MasacErc": samples / "erc.json",
        "MasacEfr": samples / "efr.json",
        "MeldFr": samples / "efr.json",
        "Meld": samples / "labelled.csv",
        "LabelledTable": samples / "labelled.csv",
        "Brighter": ROOT / "tests" / "datamodules" / "brighter.csv",
    }
    own = data.get("init_args", {}) | {"train": str(files[kind])} if kind in files else {}
    return data | {"init_args": own}
