"""One self-contained page to read mentions and correct them (Figure 2 of Doğan & Lu, 2012)."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import chain
from typing import TextIO

from rnnner.pages.annotation.key import Record, hashed_line
from rnnner.pages.assembly import around_data, assets, inert_json
from rnnner.text.highlight import PAPER_COLOURS, colours, spare_colour

_FOLDERS = {
    "work": "spans mentions shelf categories store history differences choices listing "
    "consistency catalogue lists writing loading",
    "view": "dom text reader rows offers panels",
    "actions": "place moving editing linking everywhere checking reconciling files pointer keys",
}
_SCRIPTS = [f"{folder}/{name}.js" for folder, names in _FOLDERS.items() for name in names.split()]
_SPARE_COLOURS = 12  # for categories that the curator adds
# The page is a format, and the linker reads formats, so the page can ask it only by name.
_CATALOGUE = "rnnner.linking.catalogue"


def write(
    records: Iterable[Record],
    stream: TextIO,
    annotators: Sequence[str] = (),
    vocabulary: str | None = None,
) -> None:
    """With the names of two `annotators`, `records` are those of `scoring/differences.py`.

    The curator chooses among the concepts of `vocabulary`, or else the bundled ones.
    """
    body, style, *scripts = assets(__package__, "page.html", "page.css", *_SCRIPTS, "start.js")
    kind = "rnnner differences" if annotators else "rnnner annotation"
    head, tail = around_data(kind, body, styles=[style], scripts=scripts, generator=kind)
    # The reader of pages relies on the generator's name, and on a line for each record.
    stream.write(head + '{"documents": [\n')
    digest = hashlib.sha256(b"differences" if annotators else b"")
    types, ids, names = set[str](), set[str](), Counter[str]()
    for number, record in enumerate(records):
        mentions = sorted(record["mentions"], key=lambda m: (m["start"], m["end"]))
        record = {**record, "mentions": mentions}
        digest.update(hashed_line(record))
        stream.write(("," if number else "") + inert_json(record) + "\n")
        sides = [side for d in record.get("differences", ()) for side in d["sides"]]
        for mention in chain(mentions, *sides):
            types.add(mention["type"])
            names[mention.get("long_form") or mention["text"]] += 1
            if mention.get("concept"):
                ids.add(mention["concept"])
    settings = {
        "categories": list(colours(_categories(types)).items()),
        "spareColours": [spare_colour(len(types) + i) for i in range(_SPARE_COLOURS)],
        "key": digest.hexdigest()[:24],  # edits are kept under it, so never land on other texts
        "annotators": list(annotators) or None,
        "concepts": import_module(_CATALOGUE).catalogue(ids, names, vocabulary),
    }
    # The reader stops at the bracket, so a large vocabulary is not held to a record's limit.
    stream.write(f'],\n"settings": {inert_json(settings)}}}{tail}')


def _categories(types: set[str]) -> list[str]:
    """In the order of their keys. The paper's four are always on offer, first if in use."""
    others = sorted(types - PAPER_COLOURS.keys())
    return [*PAPER_COLOURS, *others] if types & PAPER_COLOURS.keys() else [*others, *PAPER_COLOURS]
