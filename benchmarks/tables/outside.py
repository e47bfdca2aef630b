"""The rows of the outside benchmark's tables."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.tables import targets
from benchmarks.tables.catalogue import BUNDLES
from benchmarks.tables.markdown import Row, figure, with_interval
from benchmarks.tables.runs import Results
from emotrace.training.runs.noise import Estimate


class Measure(NamedTuple):
    name: str
    title: str
    cases: tuple[int, ...]  # in the test part, of each class that the score averages over


EMOTIONS = {
    "maia/f1": Measure("MAIA", "Upset customers in support chats", (83,)),
    "dailydialog/f1": Measure("DailyDialog", "Everyday dialogue", (17, 102, 116, 165, 1019, 6321)),
    "enisear/f1": Measure("enISEAR", "Implied emotion", (66, 70, 71, 148)),
    "emocontext/f1": Measure("EmoContext", "Chats with a bot", (250, 284, 298, 4677)),
    "emosen/f1": Measure("EmoSen", "Hinglish tweets", (122, 785, 1008, 1065)),
    "brighter_hindi/f1": Measure("BRIGHTER", "Hindi in Devanagari", (95, 155, 177, 179, 267, 301)),
}
_FLIPS = {
    "triggers/f1": Measure("RECCON", "Triggers, given the emotions", (710,)),
    "triggers_after_fillers/f1": Measure("fillers", "The same, after two filler turns", (710,)),
    "flips/f1": Measure("flips", "Flips from text alone, with both emotions right", (1156,)),
}
_HEADLINE = EMOTIONS | _FLIPS
_MEASURES = _HEADLINE | {
    "joined_comments/found": Measure("joins", "Share of joined comments that are split", (1376,))
}
_RULES = {
    "rule_itself": "The turn itself",
    "rule_previous": "The previous turn",
    "rule_both": "Both of those",
    "rule_last_three": "The last three turns",
}
_DETAILS = {
    "triggers/only_adjacent": "Flips blamed on nothing beyond the turn and the one before",
    "triggers_after_fillers/only_adjacent": "The same, after fillers",
    "flips/reported": "Flips reported from text alone",
    "flips/calibration_error": "Calibration error of a flip's `score`",
    "joined_comments/cut_alone": "One-sentence comments that are cut",
}
_PEOPLES = {
    "triggers/only_adjacent": "triggers/only_adjacent_gold",
    "triggers_after_fillers/only_adjacent": "triggers_after_fillers/only_adjacent_gold",
    "flips/reported": "flips/gold",
}


def _tested(results: Results, bundle: str, key: str) -> float | None:
    return results.outside.get(bundle, {}).get("test", {}).get(key)


def _estimate(results: Results, bundle: str, key: str) -> Estimate | None:
    """Each class's F1 is taken for a binomial share of its gold cases."""
    if (score := _tested(results, bundle, key)) is None:
        return None
    cases = _MEASURES[key].cases
    margin = 1.96 * math.sqrt(sum(score * (1 - score) / count for count in cases)) / len(cases)
    return Estimate(score, score - margin, score + margin)


def _best_rule(results: Results, key: str) -> float | None:
    """The test score of the position rule that is best on validation data."""
    rules = [key.replace("f1", rule) for rule in _RULES]
    for file in results.outside.values():
        if "test" in file and set(rules) <= file["val"].keys():
            return file["test"][max(rules, key=file["val"].get)]
    return None


def _title(key: str) -> str:
    name, title, _ = _MEASURES[key]
    return f"{title} ({name})" if key in (*EMOTIONS, "triggers/f1") else title


def headline(results: Results, with_targets: bool = False) -> Iterator[Row]:
    for key in _HEADLINE if results.outside else ():
        verdict = targets.OUTSIDE[key].verdict(_estimate(results, "bundled", key))
        yield {
            "F1 on": _title(key),
            "Best position rule": figure(_best_rule(results, key), ".3f"),
            **{name: figure(_tested(results, run, key), ".3f") for run, name in BUNDLES.items()},
            "Target": verdict if with_targets else "",
        }


def against_targets(results: Results) -> Iterator[Row]:
    def row(title: str, key: str, target: targets.Target) -> Row:
        scores = {name: _estimate(results, run, key) for run, name in BUNDLES.items()}
        return {
            "Test set": title,
            **{name: with_interval(score, ".3f") for name, score in scores.items()},
            "Target": target.verdict(scores[BUNDLES["bundled"]]),
        }

    for key, target in targets.OUTSIDE.items() if results.outside else ():
        yield row(_title(key), key, target)
        if key == "triggers/f1" and (rule := _best_rule(results, key)) is not None:
            lead = targets.LEAD_OVER_RULES
            title = f"The same, against the best position rule plus {lead}"
            yield row(title, key, targets.Target(rule + lead))


def rules(results: Results) -> Iterator[Row]:
    tested = [file["test"] for file in results.outside.values() if "test" in file]
    for rule, title in _RULES.items() if tested else ():
        yield {
            "Rule: the triggers are": title,
            "F1": figure(tested[0][f"triggers/{rule}"], ".3f"),
            "After fillers": figure(tested[0][f"triggers_after_fillers/{rule}"], ".3f"),
        }


def details(results: Results) -> Iterator[Row]:
    for key, title in _DETAILS.items() if results.outside else ():
        style = ",.0f" if key == "flips/reported" else ".3f"
        gold = (_tested(results, run, _PEOPLES.get(key, "")) for run in BUNDLES)
        yield {
            "Measure": title,
            **{name: figure(_tested(results, run, key), style) for run, name in BUNDLES.items()},
            "People's labels": figure(next(filter(None, gold), None), style),
        }


def attempts(results: Results) -> Iterator[Row]:
    """Validation scores, with the bundles that were not shipped between those that were."""
    order = {"first_release": -1, "bundled": 1}
    for run in sorted(results.outside, key=lambda run: order.get(run, 0)):
        scores = results.outside[run]["val"]
        yield {
            "Bundle": f"**{BUNDLES[run]}**" if run in BUNDLES else f"`{run}`",
            **{each.name: figure(scores.get(key), ".3f") for key, each in _MEASURES.items()},
        }
