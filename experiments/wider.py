"""The labelled sets of other kinds of text: full articles, trials, criteria, recent abstracts.

A third of each is "held" out of all training, and the rest is "kept" for it.
"""

import gzip
import json
import re
from typing import Any
from zlib import crc32

from rnnner.datasets.fetch import fetch
from rnnner.text.document import Document, Mention

SETS = (
    "chia",
    "craft",
    "gutbrainie",
    "indexed-cancer",
    "indexed-pubmedqa",
    "medmentions",
    "neurotrialner",
)
_NO_DISEASES = "T033", "T049", "T050"  # MedMentions' findings, faults of cells, and animal models
_NORMAL_STATE = re.compile(  # which Chia marks as a condition
    r"pregnan(t|cy|cies)|lactat(ing|ion)|nursing|breast.?feeding|child.?bearing.*|healthy"
    r"|contra.?indicat\w+|(pre|post)?.?menopaus\w+|smok(ing|ers?)",
    re.IGNORECASE,
)


def is_held(id: str) -> bool:
    return crc32(id.encode()) % 3 == 0


def records(name: str, part: str) -> list[dict[str, Any]]:
    """The "kept" or "held" part of a set, as its file has it."""
    with gzip.open(fetch(f"wider/{name}.jsonl.gz"), "rt", encoding="utf-8") as file:
        found = map(json.loads, file)
        return [r for r in found if is_held(r["id"]) == (part == "held")]


def documents(name: str, part: str) -> list[Document]:
    """With the diseases that a tagger can learn: those in one piece, and within no other."""
    return [Document(r["id"], r["text"], _outermost(r)) for r in records(name, part)]


def _outermost(record: dict[str, Any]) -> tuple[Mention, ...]:
    kept: list[Mention] = []
    for m in sorted(record.get("mentions", ()), key=lambda m: (m["start"], -m["end"])):
        start, end = m["start"], m["end"]
        is_free = not kept or kept[-1].end <= start
        text = record["text"][start:end]
        is_disease = m["type"] not in _NO_DISEASES and not _NORMAL_STATE.fullmatch(text)
        if is_free and is_disease and "fragments" not in m:
            kept.append(Mention(start, end, text, "Disease"))
    return tuple(kept)
