"""The linked abstracts, split so that none that is scored reaches training by another corpus."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.text.document import Document

CORPORA = "ncbi", "bc5cdr", "biored"  # as the index counts them; BioCreative VIII follows BioRED
_NOT_DISEASES = "Chemical", "ChemicalEntity", "GeneOrGeneProduct", "OrganismTaxon", "CellLine"
TEST = "ncbi:test", "bc5cdr:test", "biored:test"
DEVELOPMENT = "ncbi:dev", "bc5cdr:dev", "biored:dev", "bc8:dev"
TRAINING = "ncbi:train", "bc5cdr:train", "biored:train"


class Abstract(NamedTuple):
    corpus: int  # its place in CORPORA
    document: Document  # with its diseases alone
    other_names: tuple[str, ...]  # of chemicals, genes and the like


@cache
def split(name: str) -> list[Abstract]:
    if name == "bc8:dev":
        corpus, documents = "biored", read(fetch("bc8/dev.pubtator"))
    else:
        corpus, documents = name.partition(":")[0], read(name)
    return [_abstract(CORPORA.index(corpus), document) for document in documents]


def gold(name: str) -> list[Document]:
    return [abstract.document for abstract in split(name)]


def training(held_out: Iterable[str]) -> list[Abstract]:
    """All but the test sets, the `held_out` splits, and any abstract with a PMID of theirs."""
    scored = {*TEST, *held_out}
    barred = {document.id for name in scored for document in gold(name)}
    abstracts = (a for name in TRAINING + DEVELOPMENT if name not in scored for a in split(name))
    unique = {(a.corpus, a.document.id): a for a in abstracts if a.document.id not in barred}
    return list(unique.values())


def _abstract(corpus: int, document: Document) -> Abstract:
    diseases = tuple(
        mention
        for mention in document.mentions
        if "Disease" in mention.type or mention.type in ("Modifier", "CompositeMention")
    )
    others = dict.fromkeys(m.text for m in document.mentions if m.type in _NOT_DISEASES)
    return Abstract(corpus, replace(document, mentions=diseases), tuple(others))
