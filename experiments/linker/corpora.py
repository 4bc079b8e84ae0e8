"""The linked abstracts, split so that none that is scored reaches training by another corpus."""

import gzip
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.linking.index import CORPORA
from rnnner.text.document import Document

_NOT_DISEASES = "Chemical", "ChemicalEntity", "GeneOrGeneProduct", "OrganismTaxon", "CellLine"
_RECENT = "pubmed_daily_2026", "pubmed_five_topics_2020", "pubmed_topics_2020-2024"
BC8 = "bc8:dev"
TEST = "ncbi:test", "bc5cdr:test", "biored:test"
DEVELOPMENT = "ncbi:dev", "bc5cdr:dev", "biored:dev", BC8
TRAINING = "ncbi:train", "bc5cdr:train", "biored:train"


class Abstract(NamedTuple):
    corpus: int  # its place in CORPORA
    document: Document  # with its diseases alone
    other_names: tuple[str, ...]  # of chemicals, genes and the like
    is_recent: bool


@cache
def split(name: str) -> list[Abstract]:
    if name == BC8:
        corpus, documents = "biored", read(fetch("bc8/dev.pubtator"))
    else:
        corpus, documents = name.partition(":")[0], read(name)
    return [_abstract(CORPORA.index(corpus), document, name == BC8) for document in documents]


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


@cache
def recent_texts() -> list[str]:
    """Unlabelled abstracts from 2020 on, but none that opens as a scored one does."""
    scored = {document.text[:50] for name in TEST + DEVELOPMENT for document in gold(name)}
    texts = []
    for name in _RECENT:
        with gzip.open(fetch(f"text-recent/{name}.txt.gz"), "rt", encoding="utf-8") as lines:
            texts += [line for line in lines if len(line) > 500 and line[:50] not in scored]
    return texts


def _abstract(corpus: int, document: Document, is_recent: bool) -> Abstract:
    diseases = tuple(
        mention
        for mention in document.mentions
        if "Disease" in mention.type or mention.type in ("Modifier", "CompositeMention")
    )
    others = dict.fromkeys(m.text for m in document.mentions if m.type in _NOT_DISEASES)
    return Abstract(corpus, replace(document, mentions=diseases), tuple(others), is_recent)
