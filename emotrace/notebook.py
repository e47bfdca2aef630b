"""Shows an `Analysis` as a page in notebooks, without the results having to know the report."""

from emotrace.results import Analysis


def _as_html(analysis: Analysis) -> str:
    from emotrace.report.html import fragment  # Jinja is slow to import

    return fragment(analysis)


Analysis._repr_html_ = _as_html  # type: ignore[attr-defined]
