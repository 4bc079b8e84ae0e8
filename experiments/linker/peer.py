"""gilda (Gyori et al. 2022) as a peer, given the names of the same vocabulary."""

from collections.abc import Callable
from dataclasses import replace

from experiments.linker.terms import catalogue
from rnnner.linking.abbreviations import looked_up
from rnnner.text.document import Document


def gilda_linker() -> Callable[[list[Document], bool], list[Document]]:
    """Links documents by gilda's best match; if asked, with our abbreviations written out first."""
    from gilda import Grounder, Term
    from gilda.process import normalize

    terms, listed, *_ = catalogue()
    entries = []
    for row, fact, name in listed:
        database, _, id = terms[row].ids[0].partition(":")
        status = "name" if fact == "preferred" else "synonym"
        if normalize(name).strip():
            entries.append(Term(normalize(name), name, database, id, terms[row].name, status, fact))
    grounder = Grounder(entries, namespace_priority=["MESH", "OMIM", "MONDO"])

    def concept(name: str) -> str | None:
        best = grounder.ground_best(name)
        return best and f"{best.term.db}:{best.term.id}"

    def link(document: Document, written_out: bool) -> Document:
        mentions = document.mentions
        names = looked_up(mentions, document.text)[0] if written_out else [m.text for m in mentions]
        linked = (replace(m, concept=concept(name)) for m, name in zip(mentions, names))
        return replace(document, mentions=tuple(linked))

    return lambda documents, written_out: [link(document, written_out) for document in documents]
