"""From a Document to a BioC document, in the shape that BioC JSON gives it.

Offsets count code points, as in PubTator3 and the `bioc` package.
"""

import json
from bisect import bisect_right
from itertools import chain, repeat
from typing import Any

from rnnner.formats.reading.records import written_state
from rnnner.text.document import Document, Mention

Node = dict[str, Any]

UNIT_KEY, UNIT = "offset_unit", "code points"  # stated wherever bytes would differ
COLLECTION: Node = {"source": "rnnner", "date": "", "key": "", "infons": {}}


def node(document: Document) -> Node:
    text, cuts = document.text, _passages(document)
    passages: list[Node] = [
        {
            "infons": _infons({"section_type": section, "type": kind}),
            "offset": start,
            "text": text[start:end],
            "sentences": [],
            "annotations": [],
            "relations": [],
        }
        for start, end, kind, section in cuts
    ]
    starts = [start for start, *_ in cuts]
    for number, mention in enumerate(document.mentions, 1):
        passage = passages[bisect_right(starts, mention.start) - 1]
        passage["annotations"].append(_annotation(str(number), mention, text))
    relations = [
        {
            "id": f"R{n}",
            "infons": dict(zip(("type", "entity1", "entity2", "novel"), r)),
            "nodes": [],
        }
        for n, r in enumerate(document.relations, 1)
    ]
    about = {**dict(document.metadata), "pmid": document.pmid, "state": written_state(document)}
    return {
        "id": document.id,
        "infons": _infons({**about, UNIT_KEY: None if text.isascii() else UNIT}),
        "passages": passages,
        "annotations": [],
        "relations": relations,
    }


def _passages(document: Document) -> list[tuple[int, int, str, str]]:
    """Start, end, kind and section, such that no mention is cut and only spaces fall between."""
    text, cut = document.text, document.title_end
    sections = chain(document.sections, repeat(""))
    wanted = [(*passage, section) for passage, section in zip(document.passages, sections)]
    if not wanted and cut is not None:
        wanted = [(0, cut, "title", ""), (cut + 1, len(text), "abstract", "")]
    wanted = [passage for passage in wanted if passage[0] < passage[1]]
    if not wanted:
        return [(0, len(text), "text", "")]
    if text[: wanted[0][0]].strip(" ") or any(m.start < wanted[0][0] for m in document.mentions):
        wanted[0] = (0, *wanted[0][1:])
    mentions = sorted(((m.start, m.end) for m in document.mentions), reverse=True)
    start, end, kind, section = wanted[0]
    passages, reach = [], 0  # the furthest end of a mention that starts before the next passage
    for next_start, next_end, next_kind, next_section in wanted[1:]:
        while mentions and mentions[-1][0] < next_start:
            reach = max(reach, mentions.pop()[1])
        if reach <= next_start:
            has_content = reach > end or text[end:next_start].strip(" ")
            passages.append((start, next_start if has_content else end, kind, section))
            start, kind, section = next_start, next_kind, next_section
        end = next_end
    return [*passages, (start, len(text), kind, section)]


def _infons(values: Node) -> dict[str, str]:
    return {key: str(value) for key, value in values.items() if value not in (None, "")}


def _annotation(id: str, mention: Mention, text: str) -> Node:
    spans = mention.fragments or [(mention.start, mention.end)]
    infons = {
        "type": mention.type,
        "identifier": mention.concept,
        "parts": mention.parts,
        "score": mention.score,
        "name": mention.concept_name,  # PubTator3's key
        "concept_score": mention.concept_score,
        "long_form": mention.long_form,
        "assertion": mention.assertion,
        "section": mention.section,
        "context": mention.context,
        "codes": mention.codes and json.dumps(mention.codes),
    }
    return {
        "id": id,
        "infons": _infons(infons),
        "text": " ".join(text[start:end] for start, end in spans),
        "locations": [{"offset": start, "length": end - start} for start, end in spans],
    }
