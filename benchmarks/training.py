"""`python -m benchmarks.training`: fit each kind of module for one epoch, and test it.

Every encoder is MiniLM and the cache starts empty, so that devices can be compared.
"""

import json
import os
import tempfile
import time
from pathlib import Path
from typing import Any

import torch

from emotrace.training import cli, hardware
from emotrace.training.runs.scores import FORMAT_VERSION, commit, read, write_json

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_EVERY_LABEL = {
    "class_path": "datamodules.mixture.Mixture",
    "init_args": {
        "corpora": [{"class_path": "datamodules.meld.Meld"}],
        "extra": [
            {"class_path": "datamodules.causes.MeldCauses"},
            {"class_path": "datamodules.segmentation.Segmentation"},
        ],
    },
}


def _model(**arguments: Any) -> dict[str, Any]:
    return {"model": {"init_args": arguments}}


MODULES: dict[str, tuple[str, dict[str, Any]]] = {
    "CosineBaseline": ("emoseg/ngram.yaml", _model(encoder={"name": _ENCODER})),
    "Segmenter": ("emoseg/bilstm.yaml", _model(encoder={"name": _ENCODER})),
    "BoundarySegmenter": ("emoseg/best.yaml", _model(encoder=_ENCODER, warm_start=None)),
    "AlwaysNeutral": ("erc/neutral_masac.yaml", {}),
    "LinearProbe": ("erc/probe_masac.yaml", _model(encoder={"name": _ENCODER})),
    "MemoryErc": ("erc/memory_masac.yaml", _model(encoder={"name": _ENCODER})),
    "ContextErc": ("erc/best_meld.yaml", _model(encoder=_ENCODER)),
    "PreviousTurnRule": ("efr/rule_meld.yaml", {}),
    "TransformerEfr": ("efr/transformer_meld.yaml", {}),
    "PairEfr": ("efr/best_meld.yaml", _model(warm_start=None)),
    "ScriptTeacher": ("joint/teacher.yaml", _model(encoder=_ENCODER) | {"data": _EVERY_LABEL}),
    "Joint": ("joint/minilm.yaml", _model(encoder=_ENCODER) | {"data": _EVERY_LABEL}),
}


def measure(config: str, overlay: dict[str, Any]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EMOTRACE_CACHE"] = folder
        places = {"runs": folder, "results": f"{folder}/results", "wandb": "disabled"}
        settings = places | overlay | {"trainer": {"max_epochs": 1, "enable_progress_bar": False}}
        arguments, seconds = [f"--config=configs/{config}", f"--config={json.dumps(settings)}"], {}
        for command in (["fit"], ["test", "--verbose=false"]):
            started = time.perf_counter()
            cli.main([*command, *arguments])
            seconds[f"{command[0]}_seconds"] = round(time.perf_counter() - started, 1)
        (path,) = Path(folder).glob("results/*/*.json")
        result = read(path)
    return seconds | {"val": {name: result["val"][name] for name in result["intervals"]}}


def main() -> None:
    device = torch.accelerator.current_accelerator(True) or torch.device("cpu")
    content = {
        "format_version": FORMAT_VERSION,
        "commit": commit(),
        "hardware": hardware.describe(device),
        "torch": str(torch.__version__),
        "modules": {name: measure(*recipe) for name, recipe in MODULES.items()},
    }
    write_json(Path("results/training", f"{device.type}.json"), content)


if __name__ == "__main__":
    main()
