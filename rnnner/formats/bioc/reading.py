"""From a BioC document, in the shape that BioC JSON gives it, to a Document."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from rnnner.formats.bioc.writing import UNIT, UNIT_KEY, Node
from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord, quote, whole_number
from rnnner.formats.reading.json_values import array, mapping, string
from rnnner.formats.reading.records import (
    METADATA,
    STATES,
    Claim,
    Unit,
    agrees,
    check_size,
    citation,
    in_code_points,
    in_order,
    mention_details,
    mentions_of,
    number,
    pmid_in,
    utf8_bytes,
    utf16_units,
)
from rnnner.formats.reading.source import Source
from rnnner.text.document import Document

_CONCEPT_KEYS = ("identifier", "mesh", "cui", "concept", "concept_id", "conceptid", "id")
_CITATION = {"year": "year", "journal": "journal", "article-id_doi": "doi"}
_RELATION_KEYS = (("entity1", "entity2"), ("chemical", "disease"), ("role1", "role2"))


class _Piece(NamedTuple):
    """A passage's text, or one of its sentences."""

    passage: int
    offset: int
    text: str
    claims: list[Claim]


class _Layout(NamedTuple):
    text: str
    starts: list[int]  # of the pieces, in code points
    claims: list[Claim]
    flaws: tuple[int, int]  # annotations that miss their words; pieces not one space apart


def document(value: Any, source: Source) -> Document:
    node = mapping(value, "a document")
    id = string(node.get("id") or node.get("pmid"), "the id").strip()
    passages = _passages(node, id)
    stated = _infons(node)
    is_stated = stated.pop(UNIT_KEY, None) == UNIT
    about = {key: stated.pop(key) for key in METADATA if key in stated}
    pmid = stated.pop("pmid", None) or node.get("pmid")
    state = stated.pop("state") if stated.get("state") in STATES else None
    left_out = ["infons" for _ in stated]
    pieces, kinds, sections, relations = [], [], [], list(_relations(node, left_out))
    for index, passage in enumerate(passages):
        infons = _infons(passage)
        kinds.append(str(infons.pop("type", "")))
        sections.append(str(infons.pop("section_type", "")))
        if index == 0:  # where PMC and PubTator3 give the citation
            about = {to: infons.pop(key) for key, to in _CITATION.items() if key in infons} | about
            pmid = infons.pop("article-id_pmid", pmid)
        left_out += ["infons" for _ in infons]
        sentences = [mapping(s, "a sentence") for s in array(passage.get("sentences"), "sentences")]
        has_text = bool(passage.get("text"))
        for part in (passage, *sentences):
            offset = whole_number(part.get("offset"), f"in document {quote(id)}, an offset")
            text = string(part.get("text"), "a text") if part is passage or not has_text else ""
            pieces.append(_Piece(index, offset, text, list(_claims(part, left_out))))
            relations += _relations(part, left_out)
    pieces.append(_Piece(-1, 0, "", list(_claims(node, left_out))))
    layout = _layout(pieces, len) if is_stated else _best_layout(pieces)
    mentions = in_order(mentions_of(id, layout.text, layout.claims))
    if missed := layout.flaws[0]:
        source.doubts["annotations whose text is not at their location (kept)"] += missed
    return Document(
        id,
        layout.text,
        mentions,
        relations=tuple(relations),
        left_out=tuple(left_out),
        metadata=citation(**about),
        pmid=pmid_in(pmid),
        state=state,
        **_structure(layout, pieces, kinds, sections),
    )


def _passages(node: Node, id: str) -> list[Node]:
    """Version 2 lets a document hold its text or sentences itself, as one passage would."""
    if not node.keys() & {"passages", "text", "sentences"}:
        raise BadRecord(f"document {quote(id)} has no passages, so is not BioC")
    passages = [mapping(item, "a passage") for item in array(node.get("passages"), "'passages'")]
    own = {"offset": 0, "text": node.get("text"), "sentences": node.get("sentences")}
    if not (own["text"] or own["sentences"]):
        return passages
    if not any(passage.get("text") or passage.get("sentences") for passage in passages):
        return [own, *passages]
    if text := string(own["text"], "the document's text"):  # keep what no passage repeats
        return _with_gaps(passages, text)
    return passages


def _with_gaps(passages: list[Node], text: str) -> list[Node]:
    """The passages, and between them one for each stretch of `text` that none of them holds."""
    filled, at = [], 0
    for passage in [*passages, {"offset": len(text)}]:
        parts = [passage] if passage.get("text") else array(passage.get("sentences"), "sentences")
        for part in parts or [passage]:
            start = whole_number(mapping(part, "a sentence").get("offset"), "an offset")
            words = string(part.get("text"), "a text")
            if not text.startswith(words, start):  # counted in another unit: trust the passages
                return passages
            if part is (parts or [passage])[0] and text[at:start].strip():
                filled.append({"offset": at, "text": text[at:start]})
            at = max(at, start + len(words))
        filled.append(passage)
    return filled[:-1]


def _infons(node: Node) -> Node:
    """Keys in lower case, since producers differ; empty values left out."""
    infons = mapping(node.get("infons") or {}, "'infons'")
    for value in infons.values():
        if isinstance(value, str):
            string(value, "an infon")
    return {key.lower(): value for key, value in infons.items() if value not in (None, "")}


def _claims(node: Node, left_out: list[str]) -> Iterator[Claim]:
    for item in array(node.get("annotations"), "'annotations'"):
        annotation = mapping(item, "an annotation")
        spans = []
        for location in array(annotation.get("locations"), "'locations'"):
            start, length = (
                whole_number(mapping(location, "a location").get(key), f"a location's {key}")
                for key in ("offset", "length")
            )
            spans += [(start, start + length)] if length else []
        if not spans:
            left_out.append("annotations that cover no text")
            continue
        infons = _infons(annotation)
        type = string(infons.pop("type", "Entity"), "an annotation's type")
        key = next((key for key in _CONCEPT_KEYS if isinstance(infons.get(key), str | int)), "")
        concept, parts = str(infons.pop(key, "-")), str(infons.pop("parts", ""))
        score = number(infons.pop("score", None))
        if concept != "-" and "name" in infons:
            infons["concept_name"] = infons.pop("name")
        details = mention_details(infons)
        left_out += ["infons" for key in infons if key not in details]
        quoted = string(annotation.get("text"), "an annotation's text") or None
        known = None if concept == "-" else concept
        yield Claim(spans, quoted, type, known, score, parts or None, details=details)


def _relations(node: Node, left_out: list[str]) -> Iterator[tuple[str, ...]]:
    """Those between concepts, as BioRED, BC5CDR and PubTator3 spell them."""
    for item in array(node.get("relations"), "'relations'"):
        infons = _infons(mapping(item, "a relation"))
        keys = next((pair for pair in _RELATION_KEYS if infons.keys() >= set(pair)), ())
        ends = [infons[key] for key in keys]
        ends = [end.get("identifier") if isinstance(end, dict) else end for end in ends]
        parts = [infons.get("type") or infons.get("relation"), *ends]
        parts += [infons["novel"]] if "novel" in infons else []
        if ends and all(isinstance(part, str | int) for part in parts):
            yield tuple(string(str(part), "a relation") for part in parts)
        else:
            left_out.append("relations between annotations")


def _best_layout(pieces: list[_Piece]) -> _Layout:
    """The DTD counts UTF-8 bytes, most producers code points, Java's UTF-16: try each."""
    layouts = [_layout(pieces, len)]
    text = layouts[0].text
    if any(layouts[0].flaws) or not all(claim.quoted for claim in layouts[0].claims):
        units = (unit for unit in (utf8_bytes, utf16_units) if unit(text) != len(text))
        layouts += [_layout(pieces, unit) for unit in units]
    return min(layouts, key=lambda layout: layout.flaws)


def _layout(pieces: list[_Piece], unit: Unit) -> _Layout:
    """Each piece at its offset, with spaces between. One that would overlap moves along."""
    parts: list[str] = []
    starts, claims, uneven, shift = [], [], 0, 0
    position = length = 0  # of the text so far, in `unit` and in code points
    for piece in pieces:
        if piece.text:
            gap = piece.offset - position
            ending = parts[-1][-1] if parts else "\n"
            uneven += gap not in {"\n": (0,), " ": (0, 1)}.get(ending, (1,))
            shift, gap = (1 - gap, 1) if gap < 0 else (0, gap)
            if length + gap > MAX_RECORD:
                raise BadRecord(f"with a passage at offset {piece.offset}, {TOO_LONG}")
            parts.append(" " * gap + piece.text)
            position += gap + unit(piece.text)
            length += gap + len(piece.text)
        starts.append(length - len(piece.text))
        moved = shift if piece.passage >= 0 else 0
        for claim in piece.claims:
            spans = [(start + moved, end + moved) for start, end in claim.spans]
            claims.append(replace(claim, spans=spans) if moved else claim)
    text = "".join(parts)
    claims = list(in_code_points(text, claims, unit))
    check_size(text, claims)
    missed = sum(not agrees(c, text) or max(end for _, end in c.spans) > length for c in claims)
    return _Layout(text, starts, claims, (missed, uneven))


def _structure(
    layout: _Layout, pieces: list[_Piece], kinds: list[str], sections: list[str]
) -> dict[str, Any]:
    """Where the title ends, and the passages unless they are just a title and an abstract."""
    spans: dict[int, tuple[int, int]] = {}
    for piece, start in zip(pieces, layout.starts):
        if piece.text:
            spans[piece.passage] = spans.get(piece.passage, (start,))[0], start + len(piece.text)
    passages = tuple((start, end, kinds[index]) for index, (start, end) in spans.items())
    names = [kind.lower() for _, _, kind in passages]
    title_end = None
    if names[:1] in (["title"], ["front"]):
        end = passages[0][1]
        if len(passages) == 1 or layout.text[end].isspace() and passages[1][0] > end:
            title_end = end
        elif layout.text[end - 1].isspace():  # the title's own newline parts it off
            title_end = end - 1
    is_plain = names in ([], [""], ["text"]) or (
        title_end is not None and names in (["title"], ["title", "abstract"])
    )
    named = tuple(sections[index] for index in spans)
    if any(named):
        return {"title_end": title_end, "passages": passages, "sections": named}
    return {"title_end": title_end, "passages": () if is_plain else passages}
