"""Tagged documents as a person at a terminal wants them."""

import os
import re
from collections.abc import Iterable

import click

from rnnner.text.document import Document, Mention

_COLOURS = ("red", "green", "blue", "magenta", "cyan", "yellow")
# A document must not be able to move the cursor or reorder the line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def show(documents: Iterable[Document], with_ids: bool) -> None:
    """Each text with its mentions coloured by type, then a line for each mention."""
    colours: dict[str, str] = {}
    for number, document in enumerate(documents):
        pieces = ["\n"] if number else []
        if with_ids:
            pieces.append(click.style(_one_line(document.id), bold=True) + "\n")
        listing, position = [], 0
        for mention in document.mentions:
            colour = colours.setdefault(mention.type, _COLOURS[len(colours) % len(_COLOURS)])
            start = max(position, mention.start)  # the mentions in a user's file may overlap
            pieces.append(_safe(document.text[position:start]))
            pieces.append(click.style(_safe(document.text[start : mention.end]), colour, bold=True))
            position = max(position, mention.end)
            listing.append("\n  " + "  ".join(_facts(mention, colour)))
        pieces.append(_safe(document.text[position:]).rstrip())
        pieces += listing or [click.style("\n  no mentions", dim=True)]
        click.echo("".join(pieces), color=not os.environ.get("NO_COLOR"))


def _facts(mention: Mention, colour: str) -> Iterable[str]:
    if mention.score is not None:
        yield f"{mention.score:.2f}"
    yield click.style(_one_line(mention.type), colour)
    yield f"{_one_line(mention.text)} ({mention.start}-{mention.end})"
    if mention.assertion:
        is_usual = mention.assertion == "affirmed"
        yield click.style(_one_line(mention.assertion), bold=not is_usual, dim=is_usual)
    if mention.context:
        yield click.style(_one_line(mention.context), bold=True)
    if mention.concept:
        score = "" if mention.concept_score is None else f" ({mention.concept_score:.2f})"
        yield _one_line(f"{mention.concept} {mention.concept_name or ''}") + score
    for kind, codes in (mention.codes or {}).items():
        if codes:
            yield _one_line(f"{kind} {', '.join(codes)}")


def _safe(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _one_line(text: str) -> str:
    return " ".join(_safe(text).split())
