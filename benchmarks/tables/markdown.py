"""How figures and tables are written."""

from collections.abc import Iterable

from emotrace.training.runs.noise import Estimate

Row = dict[str, str]


def table(rows: Iterable[Row]) -> str:
    """The keys are the headings. A column with nothing in it is left out."""
    rows = list(rows)
    if not rows:
        return "No run is recorded yet."
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    lines = [
        [_capitalised(heading) for heading in headings],
        ["---"] * len(headings),
        *([row[heading] or "–" for heading in headings] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _capitalised(heading: str) -> str:
    """A name such as enISEAR keeps its spelling."""
    return heading[0].upper() + heading[1:] if heading.split()[0].islower() else heading


def figure(value: float | None, style: str = ".4f") -> str:
    return "" if value is None else format(value, style)


def with_interval(score: Estimate | None, style: str = ".4f") -> str:
    if score is None:
        return ""
    is_signed = style.startswith("+")
    bounds = "{:+.3f} to {:+.3f}" if is_signed else "{:.3f}–{:.3f}"
    return f"{score.mean:{style}} <sub>{bounds.format(score.low, score.high)}</sub>"


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 100 else f"{seconds / 60:.1f} min"
