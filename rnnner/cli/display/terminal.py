"""Tagged documents as a person at a terminal wants them."""

import os
import re
from collections.abc import Iterable

import click

from rnnner.text.document import Document

_COLOURS = ("red", "green", "blue", "magenta", "cyan", "yellow")
# A document must not be able to move the cursor or reorder the line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def show(documents: Iterable[Document], with_ids: bool) -> None:
    """Each text with its mentions coloured by type, then a line for each mention."""
    colours: dict[str, str] = {}
    for number, document in enumerate(documents):
        pieces = ["\n"] if number else []
        if with_ids:
            pieces.append(click.style(_safe(document.id), bold=True) + "\n")
        listing, position = [], 0
        for mention in document.mentions:
            colour = colours.setdefault(mention.type, _COLOURS[len(colours) % len(_COLOURS)])
            pieces.append(_safe(document.text[position : mention.start]))
            pieces.append(click.style(_safe(mention.text), fg=colour, bold=True))
            position = mention.end
            kind = click.style(_safe(mention.type), fg=colour)
            name = " ".join(_safe(mention.text).split())
            span = f"{mention.start}-{mention.end}"
            listing.append(f"\n  {mention.score:.2f}  {kind}  {name} ({span})")
        pieces.append(_safe(document.text[position:]).rstrip())
        pieces += listing or [click.style("\n  no mentions", dim=True)]
        click.echo("".join(pieces), color=not os.environ.get("NO_COLOR"))


def _safe(text: str) -> str:
    return _CONTROLS.sub(" ", text)
