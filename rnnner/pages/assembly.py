"""A page as one file, with its styles, scripts and data inside, so that it needs no network."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import Any


def assemble(
    title: str,
    body: str,
    *,
    styles: Sequence[str] = (),
    scripts: Sequence[str] = (),
    data: Any = None,
) -> str:
    """A whole page. `body` is markup, so users' text in it must have been escaped.

    `styles` follow the shared style sheet. `scripts` share one scope, and find `data` in `DATA`.
    """
    head, tail = around_data(title, body, styles=styles, scripts=scripts)
    return head + inert_json(data) + tail


def around_data(
    title: str,
    body: str,
    *,
    styles: Sequence[str] = (),
    scripts: Sequence[str] = (),
    generator: str = "rnnner",
) -> tuple[str, str]:
    """What stands before and after the JSON, for a page that writes it piece by piece."""
    style = "\n".join([*assets("rnnner.pages", "style.css"), *styles])
    script = "\n".join(scripts)
    head = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="{escape(generator)}">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>
{style}</style>
</head>
<body>
{body}
<script id="data" type="application/json">"""
    tail = f"""</script>
<script>
"use strict";
const DATA = JSON.parse(document.getElementById("data").textContent);
{script}</script>
</body>
</html>
"""
    return head, tail


def framed(page: str, title: str) -> str:
    """A page as an element of a notebook, which its styles and scripts cannot reach."""
    return (
        f'<iframe title="{escape(title)}" srcdoc="{escape(page)}" sandbox="allow-scripts" '
        'style="width: 100%; height: 80vh; min-height: 600px; border: 0"></iframe>'
    )


def inert_json(value: Any) -> str:
    """Without a `<`, neither `</script>` nor `<!--` in a text can end or derail the element."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    # UTF-8 cannot hold half of a surrogate pair, but JSON's escape for it can.
    return text.replace("<", "\\u003c").encode(errors="backslashreplace").decode()


def assets(package: str, *names: str) -> list[str]:
    """The text of files that are installed with `package`."""
    return [files(package).joinpath(name).read_text(encoding="utf-8") for name in names]
