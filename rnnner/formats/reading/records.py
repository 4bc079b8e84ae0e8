"""What readers share: joining a title to its abstract, and checking offsets against the text."""

import json
import math
import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, repeat
from typing import Any

from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord, quote
from rnnner.text.document import ASSERTIONS, CODE_KINDS, CONTEXTS, Document, Mention, Span
from rnnner.text.unfrozen import new_document

UNTYPED = "Disease"
DETAILS = ("concept_name", "concept_score", "long_form", "assertion", "section")  # of a Mention
METADATA = ("year", "journal", "doi", "version")  # of a Document
STATES = ("checked", "textless", "tagged", "unannotated")  # the last two only with no mentions
_ALL_DETAILS = (*DETAILS, "context", "codes")

_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?=\D|$|\d{4}$)")
_PMID = re.compile(
    r"\s*(?:\S{,40}pubmed\S{,40}/|pm(?:id)?:?\s*)?([1-9][0-9]{0,8})(?:\.0|/)?\s*", re.I
)
_DOI_PREFIX = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi: ?)", re.I)
# The end of a word after which a raised number cites a paper, unlike those of m², Ca²⁺ and 10³.
CITED_WORD = r"[^\W\d]{3}|[A-Z]{2}|[A-Z]-\d{1,2}"
SURROGATE = re.compile("[\ud800-\udfff]")

Unit = Callable[[str], int]  # the length of a string, as some producer of offsets counts it


def utf8_bytes(text: str) -> int:
    return len(text.encode())


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def crlf_as_one(text: str) -> int:
    return len(text) - text.count("\r")


@dataclass(slots=True)
class Claim:
    """A mention as a file states it, not yet checked against the text."""

    spans: Sequence[Span]
    quoted: str | None
    type: str
    concept: str | None = None
    score: float | None = None
    parts: str | None = None
    line: int | None = None
    details: dict[str, Any] = field(default_factory=dict)  # by the names in DETAILS


def mention_details(stated: Mapping[str, Any]) -> dict[str, Any]:
    """A Mention's later fields, if they have our meaning: other programs use the same names."""
    if stated.keys().isdisjoint(_ALL_DETAILS):
        return {}
    details = {name: value for name in DETAILS if is_text(value := stated.get(name))}
    if details.get("assertion") not in ASSERTIONS:
        details.pop("assertion", None)
    details.pop("concept_score", None)
    if (score := number(stated.get("concept_score"))) is not None:
        details["concept_score"] = score
    if stated.get("context") in CONTEXTS:
        details["context"] = stated["context"]
    if (codes := _codes(stated.get("codes"))) is not None:
        details["codes"] = codes
    return details


def _codes(value: Any) -> dict[str, list[str]] | None:
    if isinstance(value, str):  # as BioC holds them
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if not (isinstance(value, dict) and value.keys() <= {*CODE_KINDS}):
        return None
    lists = {kind: codes for kind, codes in value.items() if isinstance(codes, list)}
    return {kind: [*filter(is_text, codes)] for kind, codes in lists.items()} or None


def mention_concepts(mention: Mention) -> list[tuple[str, str]]:
    """Each id of a mention, which may be a composite, with its name or with ""."""
    ids, name = (mention.concept or "").split("|"), mention.concept_name or ""
    names = name.split("|") if len(ids) > 1 else [name]
    return [(id, name) for id, name in zip(ids, chain(names, repeat(""))) if id]


def written_state(document: Document) -> str | None:
    return document.state if document.state in STATES[: 2 if document.mentions else None] else None


def pmid_in(value: object) -> str | None:
    """The digits of a value that the source calls a PMID."""
    found = _PMID.fullmatch(str(value)) if isinstance(value, str | int | float) else None
    return found[1] if found else None


def number(value: Any) -> float | None:
    """A finite number, given as one or as digits; None for anything else."""
    try:
        return float(value) if value is not None and math.isfinite(float(value)) else None
    except (TypeError, ValueError, OverflowError):
        return None


def citation(
    year: object = "", journal: object = "", doi: object = "", version: object = ""
) -> tuple[tuple[str, str], ...]:
    """A Document's metadata, from whatever a source has. `year` may be a whole date."""
    if not (year or journal or doi or version):
        return ()
    found = _YEAR.search(str(year)) if year else None
    if isinstance(doi, str) and (prefix := _DOI_PREFIX.match(doi)):
        doi = doi[prefix.end() :]
    pairs = zip(METADATA, (found and found[0], journal, doi, version))
    return tuple([(name, str(value).strip()) for name, value in pairs if is_text(value)])


def is_text(value: object) -> bool:
    if not isinstance(value, str) or not value.strip():
        return False
    return value.isascii() or not SURROGATE.search(value)


def titled(id: str, title: str, abstract: str, **fields: Any) -> Document:
    """Title, one space and abstract; either may be missing."""
    if not title:
        return new_document(id, abstract, **fields)
    text = f"{title} {abstract}" if abstract else title
    return new_document(id, text, title_end=len(title), **fields)


def checked_mentions(id: str, text: str, claims: Sequence[Claim]) -> tuple[Mention, ...]:
    """The mentions, in whichever unit makes every offset point at the words that it quotes."""
    faults: list[BadRecord] = []
    for unit in (len, crlf_as_one, utf16_units, utf8_bytes):
        if faults and unit(text) == len(text):
            continue
        converted = in_code_points(text, claims, unit)
        try:
            mentions = mentions_of(id, text, converted)
            for claim, mention in zip(converted, mentions):
                if not agrees(claim, text):
                    raise BadRecord(
                        f"in document {quote(id)}, offsets {mention.start}-{mention.end} cover "
                        f"{quote(mention.text)}, not {quote(claim.quoted)}",
                        claim.line,
                    )
        except BadRecord as fault:
            faults.append(fault)
            if any(claim.quoted is None for claim in claims):
                break  # nothing could confirm another unit
        else:
            return in_order(mentions)
    raise faults[0]


def in_code_points(text: str, claims: Sequence[Claim], unit: Unit) -> Sequence[Claim]:
    if unit is len:
        return claims
    boundaries = array("q", accumulate(map(unit, text), initial=0))
    return [
        replace(
            claim,
            spans=[
                (bisect_left(boundaries, a), bisect_left(boundaries, b)) for a, b in claim.spans
            ],
        )
        for claim in claims
    ]


def mentions_of(id: str, text: str, claims: Sequence[Claim]) -> list[Mention]:
    """A mention for each claim. One in several pieces covers them all, and lists them."""
    check_size(text, claims)
    mentions = []
    for claim in claims:
        spans = sorted(claim.spans)
        for start, end in spans:
            if not 0 <= start < end <= len(text):
                cause = f"are outside the text ({len(text)} characters)"
                if 0 <= end <= start <= len(text):
                    cause = "cover nothing"
                raise BadRecord(
                    f"in document {quote(id)}, offsets {start}-{end} {cause}", claim.line
                )
        start, end = spans[0][0], max(end for _, end in spans)
        fragments = tuple(spans) if len(spans) > 1 else ()
        stated = (claim.type, claim.score, claim.concept, fragments, claim.parts)
        mentions.append(Mention(start, end, text[start:end], *stated, **claim.details))
    return mentions


def check_size(text: str, claims: Iterable[Claim]) -> None:
    """Each mention copies its text, so a small file could otherwise fill the memory."""
    size = 0
    for claim in claims:
        first = min(claim.spans)[0]
        size += sum(max(0, min(end, len(text)) - first) for _, end in claim.spans)
    if size > 4 * MAX_RECORD:
        raise BadRecord(f"with its mentions, {TOO_LONG}")


def in_order(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    return tuple(sorted(mentions, key=lambda mention: (mention.start, mention.end)))


_NOT_PLAIN = re.compile("[^a-z0-9]+")


def agrees(claim: Claim, text: str) -> bool:
    """Whether the offsets cover the quoted words, but for punctuation and folding to ASCII."""
    covered = " ".join([text[start:end] for start, end in claim.spans])
    if claim.quoted is None or claim.quoted == covered:
        return True
    covered, quoted = (unicodedata.normalize("NFC", s).lower() for s in (covered, claim.quoted))
    if covered[:1].isspace() != quoted[:1].isspace():
        return covered.split() == quoted.split()  # else a shift could pass for folding
    ours, theirs = _NOT_PLAIN.sub("", covered), _NOT_PLAIN.sub("", quoted)
    if not quoted.isascii():
        return [*filter(str.isalnum, covered)] == [*filter(str.isalnum, quoted)]
    if not any(letter.isalpha() and not letter.isascii() for letter in covered):
        return ours == theirs
    letters = iter(theirs)  # folding spells "β" as "b" or "beta", and keeps the rest in order
    return all(letter in letters for letter in ours)
