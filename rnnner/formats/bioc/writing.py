"""From a Document to a BioC document, in the shape that BioC JSON gives it.

Offsets count code points, as in PubTator3 and the `bioc` package.
"""

from bisect import bisect_right
from typing import Any

from rnnner.text.document import Document, Mention

Node = dict[str, Any]

UNIT_KEY, UNIT = "offset_unit", "code points"  # stated wherever bytes would differ
COLLECTION: Node = {"source": "rnnner", "date": "", "key": "", "infons": {}}


def node(document: Document) -> Node:
    text, sections = document.text, _sections(document)
    passages: list[Node] = [
        {
            "infons": {"type": kind} if kind else {},
            "offset": start,
            "text": text[start:end],
            "sentences": [],
            "annotations": [],
            "relations": [],
        }
        for start, end, kind in sections
    ]
    starts = [start for start, _, _ in sections]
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
    return {
        "id": document.id,
        "infons": {} if text.isascii() else {UNIT_KEY: UNIT},
        "passages": passages,
        "annotations": [],
        "relations": relations,
    }


def _sections(document: Document) -> list[tuple[int, int, str]]:
    """The passages, such that no mention is cut and only spaces fall between them."""
    text, cut = document.text, document.title_end
    wanted = list(document.passages)
    if not wanted and cut is not None:
        wanted = [(0, cut, "title"), (cut + 1, len(text), "abstract")]
    wanted = [(start, end, kind) for start, end, kind in wanted if start < end]
    if not wanted:
        return [(0, len(text), "text")]
    if text[: wanted[0][0]].strip(" ") or any(m.start < wanted[0][0] for m in document.mentions):
        wanted[0] = (0, *wanted[0][1:])
    mentions = sorted(((m.start, m.end) for m in document.mentions), reverse=True)
    start, end, kind = wanted[0]
    sections, reach = [], 0  # the furthest end of a mention that starts before the next passage
    for next_start, next_end, next_kind in wanted[1:]:
        while mentions and mentions[-1][0] < next_start:
            reach = max(reach, mentions.pop()[1])
        if reach <= next_start:
            has_content = reach > end or text[end:next_start].strip(" ")
            sections.append((start, next_start if has_content else end, kind))
            start, kind = next_start, next_kind
        end = next_end
    return [*sections, (start, len(text), kind)]


def _annotation(id: str, mention: Mention, text: str) -> Node:
    spans = mention.fragments or [(mention.start, mention.end)]
    infons = {
        "type": mention.type,
        "identifier": mention.concept,
        "parts": mention.parts,
        "score": mention.score,
    }
    return {
        "id": id,
        "infons": {key: str(value) for key, value in infons.items() if value is not None},
        "text": " ".join(text[start:end] for start, end in spans),
        "locations": [{"offset": start, "length": end - start} for start, end in spans],
    }
