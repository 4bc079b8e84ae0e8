"""What one document says of each disease."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from rnnner.concepts.ids import is_disease_type
from rnnner.concepts.vocabulary import Vocabulary
from rnnner.text.cleaning import plain
from rnnner.text.document import Document, Mention

_DISEASE_TYPE = re.compile(
    r"dis(ease|order|o\b)|syndrom|symptom|condition|problem|diagnos|illness|sickness|phenotyp"
    r"|patholog|cancer|tumou?r|neoplas|malignan|infection|injur|adverse|effect|reaction|indication"
    r"|finding|^(modifier|compositemention|dis|dx|ddf|ad[er]|hpo?|t0(19|4[678])|t1(84|91))$",
    re.IGNORECASE,
)

_plain = lru_cache(10_000)(plain)


def is_disease(mention: Mention) -> bool:
    """A type such as `hashtag` or `MyLabel` counts only with a tagger's score or a concept."""
    kind = _kind_of(mention.type)
    return (bool(mention.concept) or mention.score is not None) if kind is None else kind


@lru_cache(1000)
def _kind_of(type: str) -> bool | None:
    """Whether a type is a disease's, where its name shows that."""
    return is_disease_type(type) and (bool(_DISEASE_TYPE.search(type)) or None)


def is_tagged(document: Document) -> bool:
    """Whether its diseases have been looked for. Only the document itself can say."""
    is_done = document.state in ("tagged", "checked", "textless")
    return is_done or any(map(is_disease, document.mentions))


def standing(mention: Mention) -> str:
    """`excluded`, `negated`, `uncertain` or `affirmed`. A disease that has resolved was there."""
    if mention.context == "exclusion":
        return "excluded"
    return "affirmed" if mention.context == "resolved" else mention.assertion or "affirmed"


def is_counted(mention: Mention) -> bool:
    return standing(mention) not in ("excluded", "negated")


def lineage(vocabulary: Vocabulary, id: str) -> frozenset[str]:
    """The concept, and all that it is a kind of."""
    if vocabulary.is_bundled and ":" not in id:  # a user's own 277900 is not OMIM's
        return frozenset([id])
    alias = () if vocabulary.row(id) is None else [vocabulary.main_id(id)]
    return vocabulary.ancestors(id).union([id], alias)


def concepts_of(mention: Mention) -> dict[str, str | None]:
    """The name of each concept, by its id. A composite has several."""
    ids, names = (mention.concept or "").split("|"), (mention.concept_name or "").split("|")
    if len(names) != len(ids):
        names = [mention.concept_name or ""] if len(ids) == 1 else [""] * len(ids)
    return {id.strip(): name or None for id, name in zip(ids, names) if id.strip()}


@dataclass(slots=True)
class Finding:
    """A concept, or a name that has none, in one document."""

    concept: str | None
    name: str | None  # None if the concept's is unknown, or if its wording has to serve
    example: Mention  # the first that counts, if there is one
    mentions: int = 0  # without the negated and the excluded
    uncertain: int = 0
    negated: int = 0
    excluded: int = 0
    wordings: Counter[str] = field(default_factory=Counter)
    codes: dict[str, list[str]] = field(default_factory=dict)  # of the mentions that count

    def add(self, mention: Mention, wording: str) -> None:
        self.wordings[wording] += 1
        kind = standing(mention)
        self.uncertain += kind == "uncertain"
        self.negated += kind == "negated"
        self.excluded += kind == "excluded"
        if kind in ("negated", "excluded"):
            return
        if not self.mentions:
            self.example = mention
        self.mentions += 1
        if mention.codes and mention.concept == self.concept:  # a composite's are mixed
            for name, codes in mention.codes.items():
                self.codes[name] = list(dict.fromkeys([*self.codes.get(name, ()), *codes]))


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
            finding.add(mention, wording)
    return findings


def _diseases(mention: Mention, wording: str) -> Iterator[tuple[str, str | None, str | None]]:
    """The key, concept and name of each disease that a mention names."""
    concepts = concepts_of(mention)
    for id, name in concepts.items():
        yield id, id, name
    if not concepts:
        long_form = _plain(mention.long_form or "")
        yield "|" + (long_form or wording).casefold(), None, long_form or None  # no id has a bar
