"""Assemble the summary page."""

from typing import Any

from rnnner.pages.assembly import assemble, assets

_SCRIPTS = "elements.js", "details.js", "diseases.js", "trends.js", "pairs.js", "start.js"


def summary_page(data: dict[str, Any]) -> str:
    """`data` is as `rnnner.summary.report` makes it."""
    body, style, *scripts = assets(__package__, "page.html", "page.css", *_SCRIPTS)
    scripts = assets("rnnner.pages", "elements.js") + scripts
    return assemble("Disease summary", body, styles=[style], scripts=scripts, data=data)
