"""One self-contained page to read mentions and correct them (Figure 2 of Doğan & Lu, 2012)."""

import hashlib
import json
from collections.abc import Iterable
from importlib.resources import files
from typing import TextIO

from rnnner.pages.annotation.key import Record, hashed_line
from rnnner.pages.assembly import inert_json
from rnnner.text.highlight import PAPER_COLOURS, colours, spare_colour

_SCRIPTS = ("offsets.js", "store.js", "download.js", "view.js", "editor.js")
_SPARE_COLOURS = 12  # for categories that the curator adds


def write(records: Iterable[Record], stream: TextIO) -> None:
    head, tail = _asset("page.html").split("{{data}}")
    stream.write(head.replace("{{style}}", _asset("page.css")) + '{"documents": [\n')
    digest = hashlib.sha256()
    types: set[str] = set()
    for number, record in enumerate(records):
        mentions = sorted(record["mentions"], key=lambda m: (m["start"], m["end"]))
        record = {**record, "mentions": mentions}
        digest.update(hashed_line(record))
        stream.write(("," if number else "") + inert_json(record) + "\n")
        types.update(mention["type"] for mention in mentions)
    settings = {
        "categories": list(colours(_categories(types)).items()),
        "spareColours": [spare_colour(len(types) + i) for i in range(_SPARE_COLOURS)],
        "key": digest.hexdigest()[:24],  # edits are kept under it, so never land on other texts
    }
    stream.write('], "settings": ' + _inert(json.dumps(settings)) + "}")
    stream.write(tail.replace("{{script}}", "\n".join(map(_asset, _SCRIPTS))))


def _categories(types: set[str]) -> list[str]:
    """In the order of their keys. The paper's four are always on offer, first if in use."""
    others = sorted(types - PAPER_COLOURS.keys())
    return [*PAPER_COLOURS, *others] if types & PAPER_COLOURS.keys() else [*others, *PAPER_COLOURS]


def _inert(json_text: str) -> str:
    """Without a `<`, neither `</script>` nor `<!--` in a text can end or derail the element."""
    return json_text.replace("<", "\\u003c")


def _asset(name: str) -> str:
    return files("rnnner.pages.annotation").joinpath(name).read_text(encoding="utf-8")
