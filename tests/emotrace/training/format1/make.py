"""Writes this folder's files. Run it in an empty folder, with a checkout of 83de94d on the path."""

import json
import shutil
import string
from pathlib import Path

import torch
from transformers import BertConfig, BertModel, BertTokenizer

import emotrace
from emotrace.command import main

ROOT = Path(emotrace.__file__).parents[1]
SMALL = {"encoder": "encoder", "hidden": 8}
RUNS = {
    "efr/transformer_meld": (
        {"encoder": {"name": "encoder"}, "width": 8, "feed_forward": 8, "layers": 1},
        {"train": "efr.json"},
    ),
    "efr/best_meld": ({"encoder": {"name": "encoder"}, "hidden": 8}, {"train": "efr.json"}),
    "erc/best_masac": (
        SMALL | {"partner": SMALL},
        {"corpora": [{"class_path": "MasacErc", "init_args": {"train": "erc.json"}}]},
    ),
    "joint/custom": (SMALL | {"emphasis": False}, {"train": "labelled.csv"}),
}


def run(*arguments):
    assert main(list(arguments)) == 0


def write():
    characters = string.ascii_lowercase + string.digits + string.punctuation
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    words += [f"##{character}" for character in characters]
    BertTokenizer({word: i for i, word in enumerate(words)}).save_pretrained("encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8}
    config = BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)
    BertModel(config).save_pretrained("encoder")
    for sample in ("efr.json", "erc.json", "labelled.csv"):
        shutil.copy(ROOT / "examples" / "samples" / sample, sample)
    for name, (model, data) in RUNS.items():
        trainer = {"max_epochs": 2, "precision": "32-true", "enable_progress_bar": False}
        changes = {"model": {"init_args": model}, "data": {"init_args": data}, "trainer": trainer}
        overlay = json.dumps(changes | {"wandb": "disabled", "runs": "fitted"})
        for command in ("fit", "test", "predict"):
            run(command, f"--config={ROOT}/configs/{name}.yaml", f"--config={overlay}")
    run("export", "fitted/custom/joint/seed-0/best.ckpt", "bundle", "--float")
    Path("chat.txt").write_text("Ana: We won!\nBen: It was cancelled.\nAna: What? How dare they!\n")
    run("analyze", "chat.txt", "--model=bundle", "--format=jsonl", "-o", "chat.jsonl")
    for folder in Path("fitted").glob("*/*/seed-0"):
        for logs in ("fit", "test", "predict"):
            shutil.rmtree(folder / logs, ignore_errors=True)
        if folder.parent.name != "transformer":
            (folder / "last.ckpt").unlink()


if __name__ == "__main__":
    write()
