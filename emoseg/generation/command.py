"""`emotrace generate`."""

import json
import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path

from emoseg.generation.folder import Folder
from emoseg.generation.prompt import SENTENCES_PER_REQUEST
from emoseg.generation.steps import STEPS
from emotrace.corpora.replies import TAG_NAMES
from emotrace.errors import EmotraceError
from emotrace.labels import canonical, ordered


def main(argv: list[str]) -> None:
    options = _options(argv)
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.steps:
        _run(name, Folder(options.folder), options)


def _run(name: str, folder: Folder, options: Namespace) -> None:
    report = folder.read_report()
    counts = STEPS[name](folder, options)
    # The later steps' counts describe sentences that this step has just replaced.
    earlier = takewhile(lambda step: step != name, STEPS)
    folder.write_report({step: report[step] for step in earlier if step in report} | {name: counts})
    summary = {key: value for key, value in counts.items() if key not in ("before", "after")}
    print(f"{name}: {json.dumps(summary)}", flush=True)
    if counts.get("kept") == 0:
        raise EmotraceError(
            f"No sentence is left after the {name} step. Try more requests or a larger model."
        )


def _options(argv: list[str]) -> Namespace:
    parser = _parser()
    options = parser.parse_args(argv)
    chosen = options.steps or STEPS.keys() - ({"prompt"} if options.replies else set())
    options.steps = [name for name in STEPS if name in chosen]
    options.emotions = ordered(options.emotions)
    if "prompt" in chosen and options.replies:
        parser.error("--replies takes the place of the prompt step")
    if "prompt" in chosen and not (options.url and options.model):
        parser.error("name a server with --url and --model, or give --replies or --steps")
    return options


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="emotrace generate",
        description="Build a segmentation corpus with an LLM. Run it again to resume.",
    )
    parser.add_argument("folder", type=Path, help="gets train.json, val.json and test.json")
    parser.add_argument(
        "--steps", nargs="+", choices=STEPS, metavar="STEP", help=f"only some of {', '.join(STEPS)}"
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--url", help="an OpenAI-compatible server: http://localhost:8000/v1")
    source.add_argument(
        "--replies", nargs="+", type=Path, metavar="FILE", help="replies that you already have"
    )
    parser.add_argument("--model", help="the model's name on the server")
    parser.add_argument(
        "--key-variable",
        default="LLM_API_KEY",
        metavar="NAME",
        help="the environment variable that holds the key (default: %(default)s)",
    )
    count = _within(int, 1, math.inf)
    for flag, kind, default, meaning in [
        ("--requests", count, 100, f"requests of {SENTENCES_PER_REQUEST} sentences each"),
        ("--concurrency", count, 8, "requests under way at once"),
        ("--max-tokens", count, None, "the longest reply"),
        ("--max-completion-tokens", count, None, "the same, for OpenAI's reasoning models"),
        ("--temperature", _within(float, 0, 2), None, "the sampling temperature"),
        ("--seed", int, 42, "seeds the prompts, the balancing and the split"),
    ]:
        meaning += f" (default: {default or 'left to the server'})"
        parser.add_argument(flag, type=kind, default=default, metavar="N", help=meaning)
    parser.add_argument(
        "--emotions",
        nargs="+",
        type=canonical,
        choices=TAG_NAMES,
        default=TAG_NAMES.keys() - {"disgust"},
        metavar="EMOTION",
        help=f"which of {', '.join(TAG_NAMES)} to ask for and keep (default: all but disgust)",
    )
    parser.add_argument(
        "--quantiles",
        nargs="+",
        type=_within(float, 0, 1),
        default=[0.5, 0.5, 0.75],
        metavar="Q",
        help="for 1, 2, ... segments; lower is more even, and 1 keeps all (default: %(default)s)",
    )
    return parser


def _within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise ArgumentTypeError(f"{text} is not between {low} and {high}")
        return kind(text)

    return number
