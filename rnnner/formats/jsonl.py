"""JSON Lines: an object a document, and the one format that holds every field of Document."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TextIO

from rnnner.formats.reading import json_values
from rnnner.formats.reading.faults import BadRecord, quote, whole_number
from rnnner.formats.reading.json_values import array, mapping, string
from rnnner.formats.reading.records import UNTYPED, Claim, checked_mentions, mention_details, titled
from rnnner.formats.reading.source import Source
from rnnner.formats.tables.columns import find_columns, missing_columns, plain
from rnnner.text.document import Document, Span

# An array, a collection or indented objects: JSON, but not a document a line.
_NOT_LINES = re.compile(r'\s*(\[|\{\s*\n|\{\s*"documents"\s*:)')
CHECKED = ("checked", True)
_OWN_KEYS = ("mentions", "title_end", "tokens", "passages", "relations", "sections", "metadata")
_columns = lru_cache(maxsize=16)(find_columns)


def read(source: Source) -> Iterator[Document]:
    is_lines = not _NOT_LINES.match(source.head)
    records = source.filled_lines() if is_lines else json_values.objects(source)

    def parse(record: tuple[int, Any]) -> Document:
        place, value = record
        fields = mapping(json_values.parse(value) if is_lines else value, "a document")
        return _document(fields, place, source)

    numbered = ((line, (place, value)) for place, (line, value) in enumerate(records, 1))
    return source.documents(numbered, parse)


def _document(fields: dict[str, Any], place: int, source: Source) -> Document:
    keys, values = tuple(fields), list(fields.values())
    columns = _columns(keys, source.options)
    if columns is None:
        raise BadRecord(missing_columns(keys, source.options, "key"))
    id, title, text = (
        "" if index is None else string(values[index], quote(keys[index])) for index in columns[:3]
    )
    id = id or str(place)
    for rival in columns.rivals:
        source.doubts[f"records whose {quote(keys[rival])} was not read (see --text-column)"] += 1
    others = {plain(key): value for key, value in fields.items()}
    claims = [_claim(mention) for mention in array(others.get("mentions"), "'mentions'")]
    if columns.text is not None and plain(keys[columns.text]) == "text":
        # Offsets index "text", and a title that it repeats is there already.
        title = "" if claims or text.startswith(title) else title
    joined = titled(id, title, text)
    text, title_end = joined.text, joined.title_end
    if fields.get("title_end") is not None:
        title_end = _span([0, fields["title_end"]], text, "the title")[1]
    used = {keys[index] for index in columns[:3] if index is not None}
    structure = _structure(fields, text) if "mentions" in fields else {}
    used.update(_OWN_KEYS if structure else ["title_end"])
    if structure and fields.get("checked") is True:
        used.add("checked")
        structure["row"] = (CHECKED,)
    left_out = tuple("values of other keys" for key in keys if key not in used)
    mentions = checked_mentions(id, text, claims)
    return Document(id, text, mentions, title_end, left_out=left_out, **structure)


def _claim(value: Any) -> Claim:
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


def _structure(fields: dict[str, Any], text: str) -> dict[str, Any]:
    """Tokens, passages and relations, as `write` spells them."""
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
    structure = {"tokens": tokens, "passages": tuple(passages), "relations": relations}
    if passages and isinstance(sections := fields.get("sections"), list):
        structure["sections"] = tuple(string(section, "a section") for section in sections)
    if isinstance(metadata := fields.get("metadata"), dict):
        structure["metadata"] = tuple(pair for pair in metadata.items() if isinstance(pair[1], str))
    return structure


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


def record(document: Document) -> dict[str, Any]:
    """The document's fields, and the mark of one that was checked in the annotation page."""
    return document.to_dict() | dict([CHECKED] if CHECKED in document.row else [])


def write(documents: Iterable[Document], stream: TextIO) -> None:
    for document in documents:
        stream.write(json_values.dumps(record(document)) + "\n")
