"""What one document says of each disease."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from rnnner.assertion.sentence import sentence_edges
from rnnner.scoring.concepts import standard_id
from rnnner.text.cleaning import plain, without_markup
from rnnner.text.document import Document, Mention

BUNDLED_PREFIXES = ("MESH:", "OMIM:", "MONDO:")
_CONTEXT = 130  # characters of an example on either side of the mention

_plain, _standard_id = lru_cache(10_000)(plain), lru_cache(10_000)(standard_id)


@dataclass(slots=True)
class Finding:
    """A concept, or a name that has none, in one document."""

    concept: str | None
    name: str | None  # None if the concept's is unknown, or if its wording has to serve
    example: Mention  # the first that is not negated, if there is one
    mentions: int = 0  # without the negated
    uncertain: int = 0
    negated: int = 0
    wordings: Counter[str] = field(default_factory=Counter)


def findings_of(mentions: list[Mention]) -> dict[str, Finding]:
    """By a key that is the same for one disease in every document."""
    findings: dict[str, Finding] = {}
    for mention in mentions:
        wording = _plain(mention.text)
        for key, concept, name in _diseases(mention, wording):
            finding = findings.get(key)
            if finding is None:
                finding = findings[key] = Finding(concept, name, mention)
            finding.name = finding.name or name
            finding.wordings[wording] += 1
            if mention.assertion == "negated":
                finding.negated += 1
                continue
            if not finding.mentions:
                finding.example = mention
            finding.mentions += 1
            finding.uncertain += mention.assertion == "uncertain"
    return findings


def _diseases(mention: Mention, wording: str) -> Iterator[tuple[str, str | None, str | None]]:
    """The key, concept and name of each disease that a mention names; a composite names several."""
    if not mention.concept:
        long_form = _plain(mention.long_form or "")
        yield "|" + (long_form or wording).casefold(), None, long_form or None  # no id has a bar
        return
    ids, names = mention.concept.split("|"), (mention.concept_name or "").split("|")
    if len(names) != len(ids):
        names = [mention.concept_name or ""] if len(ids) == 1 else [""] * len(ids)
    keyed = {_standard_id(id): (id.strip(), name) for id, name in zip(ids, names) if id.strip()}
    for key, (id, name) in keyed.items():
        yield key, key if key.startswith(BUNDLED_PREFIXES) else id, name or None


def examples_of(document: Document, mentions: list[Mention]) -> Iterator[tuple[int, str, str, str]]:
    """For each mention its sentence's number, and the words before it, of it and after it."""
    text = document.text
    edges = sentence_edges(document, without_markup(text)[0])
    for mention in mentions:
        sentence = bisect_right(edges, mention.start) - 1
        start, end = edges[sentence], edges[bisect_left(edges, mention.end, hi=len(edges) - 1)]
        before = text[max(start, mention.start - _CONTEXT) : mention.start]
        after = text[mention.end : min(end, mention.end + _CONTEXT)]
        if mention.start - start > _CONTEXT:
            before = "… " + before.split(" ", 1)[-1]
        if end - mention.end > _CONTEXT:
            after = after.rsplit(" ", 1)[0] + " …"
        yield sentence, before.lstrip(), mention.text, after.rstrip()
