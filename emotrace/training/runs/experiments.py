"""`emotrace experiments`: fit and test a named group of recipes, skipping finished ones."""

import argparse
import gc
import json
from pathlib import Path

import yaml

from emotrace.training import cli
from emotrace.training.paths import shipped_config
from emotrace.training.runs import folders

_REQUEST = "experiment.json"  # the configs and flags that a folder's scores answer


def _run(configs: list[str], seed: int, options: argparse.Namespace, flags: list[str]) -> dict:
    layers = [yaml.safe_load(shipped_config(config).read_text()) for config in configs]
    merged = {key: value for layer in layers for key, value in layer.items()}
    folder = folders.run_folder(options.runs, merged["task"], merged["name"], seed)
    request, answered = json.dumps([layers, flags]), folder / _REQUEST
    is_current = answered.exists() and answered.read_text() == request
    if options.again or not (is_current and (folder / folders.SCORES).exists()):
        print(f"== {merged['task']}/{merged['name']}, seed {seed}", flush=True)
        arguments = [f"--config={shipped_config(config)}" for config in configs]
        arguments += [f"--seed_everything={seed}", f"--runs={options.runs}", *flags]
        cli.main(["fit", *arguments])
        (folder / folders.SCORES).unlink(missing_ok=True)
        cli.main(["test", *arguments, "--verbose=false"])
        answered.write_text(request)
        gc.collect()  # a trainer and its model refer to each other
    return merged | json.loads((folder / folders.SCORES).read_text())


def main(arguments: list[str]) -> None:
    groups = yaml.safe_load(shipped_config("experiments.yaml").read_text())
    published = yaml.safe_load(shipped_config("published.yaml").read_text())
    parser = argparse.ArgumentParser(
        "emotrace experiments", description="Other flags are passed to each `fit` and `test`."
    )
    parser.add_argument("groups", nargs="+", choices=groups)
    parser.add_argument("--runs", default="runs", help="the folder for checkpoints and logs")
    parser.add_argument("--again", action="store_true", help="test finished recipes again")
    options, flags = parser.parse_known_args(arguments)
    lines = [f"{'run':<36}{'seed':<6}{'test score':<18}{'ours':<8}paper"]
    for recipe in (recipe for group in options.groups for recipe in groups[group]):
        for seed in range(recipe.get("seeds", 1)):
            run = _run(recipe["configs"], seed, options, flags)
            paper = published.get(run["task"], {}).get(run["name"], {})
            lines += [
                f"{Path(run['task'], run['name'])!s:<36}{seed:<6}{name:<18}"
                f"{run['test'][name]:<8.4f}{paper.get(name, '')}"
                for name in ("iou", "emotion_accuracy", "weighted_f1", "f1")
                if name in run["test"]
            ]
    print("\n".join(lines))
