"""Assemble the explanation page."""

from typing import Any

from rnnner.pages.assembly import assemble, assets

_SCRIPTS = "tables.js", "input.js", "gates.js", "tags.js", "columns.js"


def explanation_page(data: dict[str, Any]) -> str:
    """`data` is as `Explanation.to_html` makes it."""
    body, style, *scripts = assets(__package__, "page.html", "page.css", *_SCRIPTS)
    scripts = assets("rnnner.pages", "elements.js") + scripts
    return assemble("What the model did", body, styles=[style], scripts=scripts, data=data)
