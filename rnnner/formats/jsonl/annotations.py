"""The mentions of doccano, Prodigy, Label Studio, spaCy's pairs, and rows of tokens and tags."""

import dataclasses
import re
from typing import Any

from rnnner.formats import conll
from rnnner.formats.reading.faults import BadRecord, quote, whole_number
from rnnner.formats.reading.json_values import array, mapping, string
from rnnner.formats.reading.records import (
    UNTYPED,
    Claim,
    Unit,
    crlf_as_one,
    in_code_points,
    utf16_units,
)
from rnnner.formats.reading.source import Source
from rnnner.formats.tables.columns import names_id
from rnnner.text.document import Mention, Span
from rnnner.text.schemes import chunks

Record = dict[str, Any]

KEYS = ("mentions", "spans", "entities", "ents", "label", "labels", "annotations")
_OFFSETS = (("start", "end"), ("start_offset", "end_offset"), ("start_char", "end_char"))
_TOKENS, _TAGS = ("tokens", "words"), ("ner_tags", "tags", "ner", "labels")
_PRODIGY = {"spans", "_input_hash", "_task_hash", "_view_id"}
_LABELS = ("labels", "label", "type", "entity_group")
_PLAIN = {*_OFFSETS[0], *_OFFSETS[1], *_OFFSETS[2], "text", "id", "score"}
_OURS = {field.name for field in dataclasses.fields(Mention)} - _PLAIN
_UNITS: dict[Unit, str] = {utf16_units: "UTF-16 units", crlf_as_one: "CRLF as one"}
_NOT_GOLD = ("reject", "ignore")
_ADDRESS = r"(?:[a-z0-9-]+://|/data/)\S+"


def is_pair(value: Any) -> bool:
    return isinstance(value, list) and [*map(type, value)] == [str, dict]


def is_rejected(record: Record) -> bool:
    """Whether Prodigy's user turned the example down, or passed it over."""
    if record.get("answer") not in _NOT_GOLD:
        return False
    return bool(record.keys() & _PRODIGY) or record.keys() <= {"text", "answer", "meta", "tokens"}


def is_task(record: Record) -> bool:
    """Whether it is Label Studio's, which keeps what it was given under `data`."""
    data = record.get("data")
    has_work = record.keys() & {"annotations", "completions", "predictions"}
    return isinstance(data, dict) and "text" not in record and bool(has_work or "text" in data)


def state_of(record: Record) -> str | None:
    """Whether an annotation tool says that a person has finished the record."""
    if is_task(record):
        return "checked" if _finished(record) else "unannotated"
    if record.get("annotation_id") or (record.get("answer") == "accept" and "spans" in record):
        return "checked"  # Label Studio's JSON-MIN, and Prodigy
    lists = [value for key, value in record.items() if type(value) is list and key in KEYS[1:]]
    return "unannotated" if lists and not any(lists) and not token_key(record) else None


def _finished(task: Record) -> list[Record]:
    given = array(task.get("annotations") or task.get("completions"), "'annotations'")
    done = [a for a in given if not mapping(a, "an annotation").get("was_cancelled")]
    return [a for a in done if not a.get("skipped")]


def task_row(task: Record) -> Record:
    """What Label Studio was given, then its own keys."""
    data = task["data"]
    return data | {"task_" * (k in data) + k: value for k, value in task.items() if k != "data"}


def from_task(task: Record, source: Source) -> Record:
    """The task as a flat record, with the spans of one finished annotation."""
    done = _finished(task)
    source.doubts["tasks with no finished annotation, read with no mentions"] += not done
    source.doubts["tasks with several annotations, of which one was read"] += len(done) > 1
    chosen: Record = next((a for a in done if a.get("ground_truth")), done[0] if done else {})
    results = [mapping(result, "a result") for result in array(chosen.get("result"), "'result'")]
    labelled = [result for result in results if result.get("type") == "labels"]
    source.doubts["results that are not labelled spans, left out"] += len(results) - len(labelled)
    targets = {string(result.get("to_name"), "'to_name'") for result in labelled}
    if len(targets) > 1:
        raise BadRecord("the task labels several texts, and a document has only one")
    data = dict(task["data"])
    texts = [key for key, value in data.items() if isinstance(value, str)]
    named = [key for key in texts if key in targets] or (texts if len(texts) == 1 else [])
    if named and "text" not in data and not source.options.text_column:
        data["text"] = data.pop(named[0])
    if re.fullmatch(_ADDRESS, str(data.get("text"))):
        raise BadRecord(
            f"the task holds the address of its text, {quote(data['text'])}, not the text"
        )
    spans = [mapping(result.get("value"), "a result's value") for result in labelled]
    if "id" in task and not any(names_id(key) and value for key, value in data.items()):
        data["id"] = task["id"]
    return data | {"spans": spans}


def span_key(record: Record) -> str | None:
    """The key whose list holds spans of characters. Label Studio lets its users name it."""
    for key, items in record.items():
        if isinstance(items, list) and items:
            first = items[0]
            is_named = key.lower() in KEYS or (isinstance(first, dict) and "labels" in first)
            is_span = is_named and _offsets(first) and not are_of_another_kind(items)
            if is_span and not _may_count_tokens(record, items):
                return key
    return None


def are_of_another_kind(items: Any) -> bool:
    """Whether they are spans such as a tweet's hashtags, with no label and keys of their own."""
    if not (isinstance(items, list) and items and isinstance(items[0], dict)):
        return False
    keys = {str(key).lower() for key in items[0]}
    return keys.isdisjoint((*_LABELS, *_OURS)) and not keys <= _PLAIN


def _offsets(item: Any) -> tuple[Any, Any] | None:
    if isinstance(item, list) and len(item) == 3 and not isinstance(item[0], str | list | dict):
        return item[0], item[1]
    if isinstance(item, list) and [*map(type, item)] == [int, int, str, str]:  # with a concept
        return item[0], item[1]
    if isinstance(item, dict):
        return next(((item[a], item[b]) for a, b in _OFFSETS if a in item and b in item), None)
    return None


def _may_count_tokens(record: Record, items: list[Any]) -> bool:
    tokens = token_key(record)
    if not tokens or any(isinstance(item, dict) and "text" in item for item in items):
        return False
    ends = (offsets[1] for item in items if (offsets := _offsets(item)))
    return all(isinstance(end, int) and end <= len(record[tokens]) for end in ends)


def quotes_from(items: list[Any], text: str) -> bool:
    """Whether every span quotes its words, and they stand at its offsets in `text`."""

    def is_found(item: Any) -> bool:
        start, end = _offsets(item) or (None, None)
        is_span = isinstance(item, dict) and type(start) is type(end) is int
        return is_span and item.get("text") == text[start:end] != ""

    return all(map(is_found, items))


def span_claims(record: Record, key: str, text: str, source: Source) -> list[Claim]:
    claims, items = [], record[key]
    for item in items:
        if not (offsets := _offsets(item)):
            raise BadRecord(f"a mention must have a start and an end, unlike {quote(item)}")
        span = whole_number(offsets[0], "a mention's start"), whole_number(offsets[1], "its end")
        fields = item if isinstance(item, dict) else dict(zip(("label", "kb_id"), item[2:]))
        if fields.get("answer") in _NOT_GOLD:
            source.doubts["spans that were not accepted, left out"] += 1
            continue
        quoted = string(fields.get("text"), "a mention's text") or None
        if quoted and "\\n" not in text:  # Label Studio spells a line break so
            quoted = quoted.replace("\\n", "\n")
        stated = map(fields.get, _LABELS)
        label = next((label for label in stated if label not in (None, "", [])), UNTYPED)
        concept = string(fields.get("kb_id"), "a mention's 'kb_id'") or None
        for type in label if isinstance(label, list) else [label]:
            source.doubts["mentions whose type is only a number"] += isinstance(type, int)
            claims.append(Claim([span], quoted, string(type, "a mention's label"), concept))
    if any(claim.quoted for claim in claims):
        return claims
    is_doccano = key in ("label", "labels") or "start_offset" in items[0]
    return _on_words(claims, text, (utf16_units, len) if is_doccano else (len, utf16_units), source)


def _on_words(
    claims: list[Claim], text: str, units: tuple[Unit, Unit], source: Source
) -> list[Claim]:
    """With no words quoted, offsets are in the tool's own unit, unless another fits words better.

    A browser counts an emoji as two, and may count CRLF as one. Files that are made for a tool, or
    in its likeness, may count either way.
    """

    def misses(claim: Claim) -> bool:
        [(start, end)] = claim.spans
        cuts = any(
            re.fullmatch(r"[^\W_]{2}", text[max(0, at - 1) : at + 1], re.A) for at in (start, end)
        )
        return cuts or end > len(text) or text[start:end] != text[start:end].strip()

    others = (unit for unit in (*units, crlf_as_one) if unit is len or unit(text) != len(text))
    readings = {unit: list(in_code_points(text, claims, unit)) for unit in others}
    missed = {unit: sum(map(misses, reading)) for unit, reading in readings.items()}
    own = next(iter(readings))
    best = next((unit for unit in readings if not missed[unit]), own)
    if best in _UNITS:
        source.doubts[f"records whose offsets were taken to count {_UNITS[best]}"] += 1
    source.doubts["mentions that begin or end inside a word or on a space (kept)"] += missed[best]
    return readings[best]


def token_key(record: Record) -> str | None:
    """The key of a list of words. Prodigy's tokens are objects, and ours are spans."""
    for key in _TOKENS:
        words = record.get(key)
        if isinstance(words, list) and (
            isinstance(words[0], str) if words else "text" not in record
        ):
            return key
    return None


def tag_key(record: Record) -> str | None:
    return next((key for key in _TAGS if isinstance(record.get(key), list)), None)


def spans_of_words(words: list[Any], text: str) -> list[Span]:
    """Where each of the words is in `text`, which has them in order."""
    spans, end = [], 0
    for word in words:
        start = text.find(string(word, "a token"), end)
        if start < 0:
            raise BadRecord(f"the token {quote(word)} is not in the text")
        end = start + len(string(word, "a token"))
        spans.append((start, end))
    return spans


def tag_claims(tags: list[Any], key: str, spans: list[Span]) -> list[Claim]:
    if len(tags) != len(spans):
        raise BadRecord(f"there are {len(spans)} tokens, but {quote(key)} has {len(tags)} items")
    if any(isinstance(tag, int) or str(tag).isdecimal() for tag in tags):
        raise BadRecord(
            f"{quote(key)} holds class numbers, whose names are not in the file; "
            "replace each number with its tag, such as O or B-Disease"
        )
    spelled = [conll.checked_tag(string(tag, "a tag"), f"an item of {quote(key)}") for tag in tags]
    return [Claim([(spans[a][0], spans[b - 1][1])], None, type) for a, b, type in chunks(spelled)]
