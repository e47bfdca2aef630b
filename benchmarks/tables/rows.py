"""The rows of the tables of recorded runs. A run with no file has no row."""

from collections.abc import Iterator, Sequence

from benchmarks.tables import targets
from benchmarks.tables.catalogue import BUNDLES, SCORES, TASKS, title
from benchmarks.tables.markdown import Row, duration, figure, with_interval
from benchmarks.tables.runs import Results, Run

_TRIGGER_TASKS = ("efr_masac", "efr_meld")
_UNTRAINED_SEGMENTERS = ("ngram_1", "ngram_2", "ngram_3")


def _measured(run: Run | None, score: str) -> str:
    return with_interval(run.estimate(score)) if run else ""


def _published(results: Results, task: str, name: str, score: str) -> str:
    """A dagger marks a figure whose model was shown the gold segments."""
    text = figure(results.paper(task, name, score))
    leaked = task == "segmentation" and name not in _UNTRAINED_SEGMENTERS
    return f"{text}†" if text and leaked else text


def _rule(results: Results, task: str, score: str) -> str:
    return figure(results.ours(task, TASKS[task].rule, score))


def headline(results: Results) -> Iterator[Row]:
    for task, score in targets.RECOMMENDED:
        paper_model = TASKS[task].paper_model
        yield {
            "Task and score": title(task, score),
            "Paper": _published(results, task, paper_model, score),
            "Paper's model, ours": figure(results.ours(task, paper_model, score)),
            "Simple rule": _rule(results, task, score),
            "Recommended": figure(results.ours(task, "best", score)),
            "Bundled": figure(results.ours(task, "bundled", score)),
        }


def recommended(results: Results) -> Iterator[Row]:
    for (task, score), target in targets.RECOMMENDED.items():
        if run := results.run(task, "best"):
            yield {
                "Task and score": title(task, score),
                "Mean": _measured(run, score),
                "Spread": figure(run.spread.get(score)),
                "Seeds": str(len(run.seeds)),
                "Calibration error": figure(run.scores["calibration_error"], ".3f"),
                "Simple rule": _rule(results, task, score),
                "Paper": _published(results, task, TASKS[task].paper_model, score),
                "Best known": target.best_known,
                "Target": target.verdict(run.estimate(score)),
            }


def bundled(results: Results) -> Iterator[Row]:
    measured = [task for task in TASKS if results.recorded(task, *BUNDLES)]
    for task, score in [(each, score) for each in measured for score in TASKS[each].headline]:
        run = results.run(task, "bundled")
        target = targets.bundled(task, results.ours(task, "first_release", score))
        yield {
            "Task and score": title(task, score),
            **{name: _measured(results.run(task, each), score) for each, name in BUNDLES.items()},
            "Target": target.verdict(run.estimate(score) if run else None) if target else "",
            "Calibration error": figure(results.ours(task, "bundled", "calibration_error"), ".3f"),
            "Simple rule": _rule(results, task, score),
        }


def unseen(results: Results) -> Iterator[Row]:
    counts = results.overlap["segmentation"]
    parts = {
        "all": f"All {counts['sentences']}",
        "near_neither": f"The {counts['near_neither']} near no training sentence or reply",
    }
    for part, sentences in parts.items():
        yield {
            "Model": results.bundle_name(results.overlap["bundle"]),
            "Test sentences": sentences,
            **{SCORES[name]: figure(score) for name, score in counts["scores"][part].items()},
        }


def flips(results: Results) -> Iterator[Row]:
    for task in ("erc_masac", "erc_meld"):
        if run := results.run(task, "bundled"):
            yield {
                "Task": TASKS[task].title,
                "Flip precision": _measured(run, "flip_precision"),
                "Flip recall": _measured(run, "flip_recall"),
                "Exact precision": _measured(run, "exact_flip_precision"),
                "Exact recall": _measured(run, "exact_flip_recall"),
            }


def models(
    results: Results, task: str, scores: Sequence[str], names: Sequence[str] = (), suffix: str = ""
) -> Iterator[Row]:
    """Our scores beside the paper's. A suffix picks the sentences of one number of segments."""
    for run in results.recorded(task, *names):
        model = TASKS[task].models[run.name]
        row = {"Model": f"**{model}**" if run.name == "oracle" else model, "Run": f"`{run.name}`"}
        for score in scores:
            row[SCORES[score]] = _measured(run, score + suffix)
            row[f"Paper's {SCORES[score]}"] = _published(results, task, run.name, score + suffix)
        yield row


def zone_mask(results: Results) -> Iterator[Row]:
    for task in _TRIGGER_TASKS:
        if run := results.run(task, "transformer"):
            for source, read in (("ours", results.ours), ("paper", results.paper)):
                yield {
                    "Task": TASKS[task].title,
                    "Source": source,
                    "Predictions masked": figure(read(task, run.name, "masked"), ".0f"),
                    "F1 without the mask": figure(read(task, "no_zone_mask", "f1")),
                    "F1 with it": figure(read(task, run.name, "f1")),
                    "Previous-turn rule": figure(read(task, "rule", "f1")),
                }


def skew(results: Results) -> Iterator[Row]:
    settings = {"all": "all", "window": "the last five", "window_and_zone": "those in the zone too"}
    for task in _TRIGGER_TASKS:
        if run := results.run(task, "rule"):
            for setting, turns in settings.items():
                yield {
                    "Task": TASKS[task].title,
                    "Turns": turns,
                    "Other turns : triggers": _odds(*run.training["skew"][setting]),
                    "Paper": _odds(*results.paper(task, "skew", setting)),
                }


def _odds(others: int, triggers: int) -> str:
    return f"{others:,} : {triggers:,} = {others / triggers:.1f}"


def costs(results: Results) -> Iterator[Row]:
    for run in (run for run in results.runs if run.seconds):
        peak = max(seed["peak_memory_mb"] or 0 for seed in run.seeds)
        yield {
            "Run": f"`{run.task}/{run.name}`",
            "Encoder": run.encoder or "",
            "Seeds": str(len(run.seeds)),
            "Training time": duration(run.seconds),
            "Peak memory": f"{peak:,} MB" if peak else "",
            "Commit": run.commit or "",
        }


def epochs(results: Results) -> Iterator[Row]:
    for module in dict.fromkeys(name for each in results.devices for name in each["modules"]):
        times = {each["hardware"]: each["modules"].get(module) for each in results.devices}
        yield {"Module": f"`{module}`"} | {
            hardware: "{fit_seconds} s + {test_seconds} s".format(**own) if own else ""
            for hardware, own in times.items()
        }
