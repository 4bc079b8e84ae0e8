"""The keys of our own JSONL, the one format that holds every field of Document."""

import math
from typing import Any

from rnnner.formats.reading.faults import BadRecord, quote, whole_number
from rnnner.formats.reading.json_values import array, mapping, string
from rnnner.formats.reading.records import (
    STATES,
    UNTYPED,
    Claim,
    is_text,
    mention_details,
    written_state,
)
from rnnner.text.document import Document, Span

_KEYS = ("mentions", "title_end", "tokens", "passages", "relations", "sections")


def record(document: Document) -> dict[str, Any]:
    fields = document.to_dict()
    if document.pmid:
        fields["pmid"] = document.pmid
    if state := written_state(document):
        fields[state] = True
    return fields


def row(fields: dict[str, Any], document: Document) -> tuple[tuple[str, Any], ...]:
    """The record as a row, if it has cells that a table of the Document would not."""
    has_more = document.left_out or "checked" in fields or document.pmid not in (None, document.id)
    if not (has_more or "title" in fields or "abstract" in fields):
        return ()
    return tuple((key, value) for key, value in fields.items() if key not in _KEYS)


def claim(value: Any) -> Claim:
    fields = {key.lower(): item for key, item in mapping(value, "a mention").items()}
    span = whole_number(fields.get("start"), "'start'"), whole_number(fields.get("end"), "'end'")
    fragments = [_pair(pair, "a fragment") for pair in array(fields.get("fragments"), "fragments")]
    if fragments and (min(fragments)[0], max(end for _, end in fragments)) != span:
        raise BadRecord(f"the fragments of the mention at {span[0]}-{span[1]} do not span it")
    quoted, type, label, concept, parts = (
        string(fields.get(key), f"a mention's {key!r}") or None
        for key in ("text", "type", "label", "concept", "parts")
    )
    score = fields.get("score")
    if score is not None and not (isinstance(score, int | float) and abs(score) < math.inf):
        raise BadRecord(f"'score' must be a number, not {quote(score)}")
    quoted = None if fragments else quoted  # it quotes the gaps too
    stated = (quoted, type or label or UNTYPED, concept, score, parts)
    return Claim(fragments or [span], *stated, details=mention_details(fields))


def structure(fields: dict[str, Any], text: str, used: set[str]) -> dict[str, Any]:
    """The fields of Document that the record has beyond its mentions. Their keys go to `used`."""
    found: dict[str, Any] = {}
    used.add("title_end")
    if fields.get("title_end") is not None:
        found["title_end"] = _span([0, fields["title_end"]], text, "the title")[1]
    if "mentions" not in used:  # other programs have keys of these names
        return found
    states = [state for state in STATES if fields.get(state) is True]
    used.update(_KEYS, states, ["metadata"])
    found["state"] = states[0] if states else None
    tokens = None
    if fields.get("tokens") is not None:
        tokens = tuple(
            tuple(_span(pair, text, "a token") for pair in array(sentence, "a sentence of tokens"))
            for sentence in array(fields["tokens"], "'tokens'")
        )
        _check_order([span for sentence in tokens for span in sentence], "tokens")
        if not all(sentence and all(a < b for a, b in sentence) for sentence in tokens):
            raise BadRecord("'tokens' has an empty sentence or token")
    rows = [array(row, "a passage") for row in array(fields.get("passages"), "'passages'")]
    passages = [(*_span(row[:-1], text, "a passage"), string(row[-1], "its kind")) for row in rows]
    _check_order([(start, end) for start, end, _ in passages], "passages")
    relations = tuple(
        tuple(string(part, "a relation's part") for part in array(relation, "a relation"))
        for relation in array(fields.get("relations"), "'relations'")
    )
    if any(len(relation) not in (3, 4) for relation in relations):
        raise BadRecord("a relation must be a type, two concepts and perhaps a remark")
    found |= {"tokens": tokens, "passages": tuple(passages), "relations": relations}
    if passages and isinstance(sections := fields.get("sections"), list):
        found["sections"] = tuple(string(section, "a section") for section in sections)
    if isinstance(metadata := fields.get("metadata"), dict):
        found["metadata"] = tuple(pair for pair in metadata.items() if is_text(pair[1]))
    return found


def _pair(value: Any, what: str) -> Span:
    if len(array(value, what)) != 2:
        raise BadRecord(f"{what} must have a start and an end")
    return whole_number(value[0], f"the start of {what}"), whole_number(
        value[1], f"the end of {what}"
    )


def _span(value: Any, text: str, what: str) -> Span:
    start, end = _pair(value, what)
    if not start <= end <= len(text):
        raise BadRecord(f"{what} ({start}-{end}) is outside the text")
    return start, end


def _check_order(spans: list[Span], what: str) -> None:
    if any(before[1] > after[0] for before, after in zip(spans, spans[1:])):
        raise BadRecord(f"the {what} overlap or are out of order")
