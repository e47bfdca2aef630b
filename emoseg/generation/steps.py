"""The pipeline. Each step reads the file of the one before, writes its own, and returns counts."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from itertools import chain
from typing import Any

from emoseg.generation import selection
from emoseg.generation.chat import Chat
from emoseg.generation.folder import Folder
from emoseg.generation.prompt import EXAMPLES, prompt_text
from emotrace.corpora import replies
from emotrace.corpora.parsing import read_text
from emotrace.corpora.replies import Example, Rejection
from emotrace.errors import EmotraceError
from emotrace.labels import ordered
from emotrace.training.server import Server

Counts = dict[str, Any]


def prompt(folder: Folder, options: Namespace) -> Counts:
    prompts = {
        folder.reply_path(number): prompt_text(number, options.emotions, options.seed)
        for number in range(options.requests)
    }
    with closing(Server(options.url, options.key_variable)) as server:
        names = ("temperature", "max_tokens", "max_completion_tokens")
        sampling = {name: value for name in names if (value := vars(options)[name]) is not None}
        chat = Chat(server, options.model, sampling)
        failed = chat.collect(prompts, options.concurrency)
    return {"answered": len(prompts) - failed, "failed": failed}


def parse(folder: Folder, options: Namespace) -> Counts:
    paths = options.replies or folder.reply_paths()
    if not paths:
        raise EmotraceError(f"{folder.path} has no replies: run the prompt step or give --replies.")
    by_file = [list(replies.parse(read_text(path))) for path in paths]
    outcomes = list(chain.from_iterable(by_file))
    examples = [outcome for outcome in outcomes if isinstance(outcome, Example)]
    folder.write("parsed", examples)
    tally = Counter(outcomes)
    return {
        "files": len(paths),
        "files_without_examples": by_file.count([]),
        "found": len(outcomes),
        "dropped": {rule.value: tally[rule] for rule in Rejection},
        "kept": len(examples),
    }


def normalise(folder: Folder, options: Namespace) -> Counts:
    examples = [example.normalised() for example in folder.read("parsed")]
    folder.write("normalised", examples)
    return {"kept": len(examples)}


def deduplicate(folder: Folder, options: Namespace) -> Counts:
    examples = folder.read("normalised")
    shown = {e.normalised().text for e in replies.parse(EXAMPLES) if isinstance(e, Example)}
    original = [example for example in examples if example.text not in shown]
    distinct = selection.distinct(original)
    folder.write("deduplicated", distinct)
    return {
        "dropped": {
            "copied_from_prompt": len(examples) - len(original),
            "duplicate": len(original) - len(distinct),
        },
        "kept": len(distinct),
    }


def balance(folder: Folder, options: Namespace) -> Counts:
    examples = folder.read("deduplicated")
    wanted = [
        example
        for example in examples
        if all(segment.emotion in options.emotions for segment in example.segments)
    ]
    balanced = selection.balance(wanted, options.quantiles, options.seed)
    folder.write("balanced", balanced)
    return {
        "quantiles": options.quantiles,
        "seed": options.seed,
        "dropped": {
            "unwanted_emotion": len(examples) - len(wanted),
            "common_emotion": len(wanted) - len(balanced),
        },
        "kept": len(balanced),
        "before": _distribution(examples),
        "after": _distribution(balanced),
    }


def split(folder: Folder, options: Namespace) -> Counts:
    splits = selection.split(folder.read("balanced"), options.seed)
    for name, examples in splits.items():
        folder.write(name, examples)
    return {name: len(examples) for name, examples in splits.items()}


STEPS: dict[str, Callable[[Folder, Namespace], Counts]] = {
    step.__name__: step for step in (prompt, parse, normalise, deduplicate, balance, split)
}


def _distribution(examples: list[Example]) -> dict[int, dict[str, int]]:
    return {
        length: {emotion: counts[emotion] for emotion in ordered(counts)}
        for length, counts in selection.emotion_counts(examples).items()
    }
