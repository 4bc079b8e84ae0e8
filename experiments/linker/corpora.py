"""The labelled documents, split so that none that is scored reaches training by another corpus."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from experiments import wider
from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.text.document import Document, Mention

_NOT_DISEASES = "Chemical", "ChemicalEntity", "GeneOrGeneProduct", "OrganismTaxon", "CellLine"
_LOOSE_SIGN = re.compile(r" ?([-/]) ?| (')\s?(?=s\b)")  # MedMentions has spaces between tokens
BC8 = "bc8:dev"
TEST = "ncbi:test", "bc5cdr:test", "biored:test"
DEVELOPMENT = "ncbi:dev", "bc5cdr:dev", "biored:dev", BC8
TRAINING = "ncbi:train", "bc5cdr:train", "biored:train", "medmentions:wider", "craft:wider"
RECENT = "bc8", "medmentions", "craft"  # linked to a vocabulary that is near today's


class Abstract(NamedTuple):
    corpus: str
    document: Document  # with its diseases alone
    other_names: tuple[str, ...] = ()  # of chemicals, genes and the like


@cache
def split(name: str) -> list[Abstract]:
    corpus, _, part = name.partition(":")
    if part == "wider":
        return [
            Abstract(corpus, _wider_document(record)) for record in wider.records(corpus, "kept")
        ]
    documents = read(fetch("bc8/dev.pubtator") if name == BC8 else name)
    return [_abstract(corpus, document) for document in documents]


def gold(name: str) -> list[Document]:
    return [abstract.document for abstract in split(name)]


def training(held_out: Iterable[str]) -> list[Abstract]:
    """All but the test sets, the `held_out` splits, and any with a PMID or opening of theirs."""
    scored = {*TEST, *held_out}
    barred = {key for name in scored for d in gold(name) for key in (d.id, d.text[:100])}
    abstracts = (a for name in TRAINING + DEVELOPMENT if name not in scored for a in split(name))
    kept = (a for a in abstracts if barred.isdisjoint((a.document.id, a.document.text[:100])))
    unique = {(a.corpus, a.document.id): a for a in kept}
    return list(unique.values())


def _wider_document(record: dict[str, Any]) -> Document:
    text, mentions = record["text"], []
    for own in record["mentions"]:
        if own.get("concept") and "fragments" not in own:
            name = _LOOSE_SIGN.sub(r"\1\2", text[own["start"] : own["end"]])
            mentions.append(Mention(own["start"], own["end"], name, "", concept=own["concept"]))
    return Document(record["id"], text, tuple(mentions))


def _abstract(corpus: str, document: Document) -> Abstract:
    diseases = tuple(
        mention
        for mention in document.mentions
        if "Disease" in mention.type or mention.type in ("Modifier", "CompositeMention")
    )
    others = dict.fromkeys(m.text for m in document.mentions if m.type in _NOT_DISEASES)
    return Abstract(corpus, replace(document, mentions=diseases), tuple(others))
