"""gilda (Gyori et al. 2022) as a peer, given the names of the same vocabulary."""

from collections.abc import Callable
from dataclasses import replace

from experiments.linker.listed import listed_names
from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.linking.short_forms import read
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document


def gilda_linker() -> Callable[[list[Document], bool], list[Document]]:
    """Links documents by gilda's best match; if asked, with our abbreviations written out first."""
    from gilda import Grounder, Term
    from gilda.process import normalize

    concepts, entries = list(bundled_vocabulary()), []
    for name in listed_names():
        own, plain = concepts[name.row], normalize(name.text)
        database, _, id = own.id.partition(":")
        status = "name" if name.is_preferred else "synonym"
        if plain.strip():
            entries.append(Term(plain, name.text, database, id, own.name, status, str(name.source)))
    grounder = Grounder(entries, namespace_priority=["MESH", "OMIM", "MONDO"])

    def concept(name: str) -> str | None:
        best = grounder.ground_best(name)
        return best and f"{best.term.db}:{best.term.id}"

    def link(document: Document, written_out: bool) -> Document:
        mentions = document.mentions
        names = [mention.text for mention in mentions]
        if written_out:
            reading = read(Analysis([document]).definitions[0], mentions, document.text)
            names = [reading.wordings[name] for name in reading.names]
        linked = (replace(m, concept=concept(name)) for m, name in zip(mentions, names))
        return replace(document, mentions=tuple(linked))

    return lambda documents, written_out: [link(document, written_out) for document in documents]
