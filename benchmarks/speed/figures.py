"""The README's speed paragraph and the tables of docs/performance.md, from the parts measured."""

import textwrap
from collections.abc import Iterator

from benchmarks.speed.features import LIVE, ONE_LINE
from benchmarks.speed.timing import Timing, series, superlinear
from benchmarks.tables.markdown import figure, table

Parts = dict[str, list[Timing]]

_WIDTH = 105
_SETTINGS = {
    "transformer_optimiser": "transformer optimiser",
    "skip_layer_norm_fusion": "SkipLayerNorm fusion",
    "exact_length_batches": "exact lengths",
    "pass_per_core": "a pass on each core",
}
_TITLES = {
    "command": "The command",
    "python": "Python",
    "readers": "Reading",
    "outputs": "Writing",
    "page": "The page",
}
_COMMON_READERS = ("csv", "xlsx", "jsonl", "whatsapp", "vtt")
_VARIANT_OUTPUTS = ("json", "tsv")


def headline(parts: Parts, hardware: str) -> str:
    sentences = []
    if pairs := _pairs(parts):
        (ours, _), (short, *long) = pairs[0], [peer.seconds / own.seconds for own, peer in pairs]
        spread = " to ".join(dict.fromkeys(f"{each:.1f}" for each in sorted(long)))
        sentences.append(
            f"The whole command analyses {ours.turns:,} short turns in {ours.seconds:.1f} seconds "
            f"({hardware}). That is {short:.1f} times the speed of a tuned RoBERTa-base in int8 "
            f"ONNX, which gives only one label a turn, and on long turns it is {spread} times."
        )
    if line := series(parts.get("command", [])).get(ONE_LINE):
        sentences.append(f"One line takes {line[0].seconds:.2f} seconds from a cold start.")
    if live := series(parts.get("python", [])).get(LIVE):
        sentences.append(f"A live turn takes {1000 * live[-1].seconds / live[-1].turns:.1f} ms.")
    sentences.append("[Performance](docs/performance.md) has the method.")
    return textwrap.fill(" ".join(sentences), _WIDTH, break_on_hyphens=False)


def tables(parts: Parts, hardware: str) -> str:
    return "\n\n".join([f"Measured on {hardware}.", *_sections(parts)])


def _sections(parts: Parts) -> Iterator[str]:
    if pairs := _pairs(parts):
        yield "### Against the peer"
        yield table(_comparison(*pair) for pair in pairs)
    for part in filter(parts.__contains__, _TITLES):
        features = series(parts[part])
        yield f"### {_TITLES[part]}"
        if line := features.pop(ONE_LINE, None):
            yield f"One line takes {_time(line[0].seconds)} and {line[0].peak_mb} MB."
        yield table(_growth(features[what]) for what in _shown(part, features))
        if bent := superlinear(parts[part]):
            yield f"Time grows faster than the input for: {'; '.join(bent)}."
        else:
            yield f"Time grows no faster than the input for any of the {len(features)} measured."


def _pairs(parts: Parts) -> list[tuple[Timing, Timing]]:
    """Ours and the peer's, on each input."""
    timings = parts.get("peers", [])
    return list(zip(timings[::2], timings[1::2], strict=True))


def _comparison(ours: Timing, peer: Timing) -> dict[str, str]:
    details = peer.details or {}
    settings = details["settings"]
    chosen = [name for key, name in _SETTINGS.items() if settings[key]]
    return {
        "input": f"{ours.turns:,} {details['input']} turns",
        "words a turn": f"{details['words_per_turn']:.0f}",
        "ours": f"{_time(ours.seconds)}, {ours.peak_mb} MB",
        "the peer": f"{_time(peer.seconds)}, {peer.peak_mb} MB",
        "times as fast": f"**{peer.seconds / ours.seconds:.1f}**",
        "its best settings": ", ".join([*chosen, f"{settings['tokens_per_batch']:,} tokens"]),
    }


def _shown(part: str, features: dict[str, list[Timing]]) -> list[str]:
    if part == "readers":
        slowest = max(features, key=lambda what: features[what][-1].seconds)
        return list(dict.fromkeys([*_COMMON_READERS, slowest]))
    return [what for what in features if what not in _VARIANT_OUTPUTS]


def _growth(timings: list[Timing]) -> dict[str, str]:
    return {
        "what": timings[0].what,
        **{f"{each.turns:,} turns": _time(each.seconds) for each in timings},
        "peak MB": figure(timings[-1].peak_mb, ","),
    }


def _time(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 0.995 else f"{seconds:.1f} s"
