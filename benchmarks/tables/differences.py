"""Which runs really differ from their bases, by what results/ holds: no pairing is possible."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.tables.catalogue import SCORES, TASKS
from benchmarks.tables.markdown import Row, with_interval
from benchmarks.tables.runs import Results
from emotrace.training.runs.noise import Estimate, unpaired


class Question(NamedTuple):
    text: str
    task: str
    run: str
    base: str


_QUESTIONS = (
    Question("Does leaking the gold segments raise IoU?", "segmentation", "oracle", "bilstm"),
    Question("Does fine-tuning beat the paper's segmenter?", "segmentation", "best", "bilstm"),
    Question("Does the memory network beat a linear probe?", "erc_masac", "memory", "probe"),
    Question("Does fine-tuning beat the memory network?", "erc_masac", "best", "memory"),
    Question("Do our triggers beat the previous turn on MaSaC?", "efr_masac", "best", "rule"),
    Question("And on MELD-FR?", "efr_meld", "best", "rule"),
    Question("Does the zone mask help there?", "efr_meld", "transformer", "no_zone_mask"),
)
_BASES = {
    "bundled": "first_release",
    "bundled_end_to_end": "bundled",
    "devanagari_augmented": "devanagari",
}


def _difference(results: Results, task: str, name: str, base: str, score: str) -> Estimate | None:
    first, second = results.run(task, base), results.run(task, name)
    return unpaired(first.estimate(score), second.estimate(score)) if first and second else None


def _base(task: str, name: str) -> str:
    """The paper's model is set against the simple rule, and the others against it."""
    if name.startswith("best_"):
        return "best"
    paper_model = TASKS[task].paper_model or "quick"
    return TASKS[task].rule if name == paper_model else _BASES.get(name, paper_model)


def _verdict(difference: Estimate, higher: str, lower: str, unclear: str) -> str:
    return (higher if difference.mean > 0 else lower) if difference.is_clear_of_zero else unclear


def questions(results: Results) -> Iterator[Row]:
    for text, task, run, base in _QUESTIONS:
        score = TASKS[task].headline[0]
        if change := _difference(results, task, run, base, score):
            yield {
                "Question": text,
                "Answer": _verdict(change, "**Yes**", "**No**", "Not shown"),
                "Difference": f"{SCORES[score]} {with_interval(change, '+.3f')}",
            }


def against_bases(results: Results, task: str) -> Iterator[Row]:
    for run in results.recorded(task):
        base = _base(task, run.name)
        if run.name in (TASKS[task].rule, "first_release") or not results.run(task, base):
            continue
        row = {"Run": f"`{run.name}`", "Base": f"`{base}`"}
        for score in TASKS[task].headline:
            if change := _difference(results, task, run.name, base, score):
                verdict = _verdict(change, "**higher**", "**lower**", "within noise")
                row[f"Difference in {SCORES[score]}"] = f"{with_interval(change, '+.3f')} {verdict}"
        yield row
