"""From the vocabularies, the corpora and the unlabelled text to a linker."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from experiments.linker import senses
from experiments.linker.convention import Convention, Settled
from experiments.linker.corpora import Abstract
from experiments.linker.examples import examples, left_out_synonyms
from experiments.linker.fit import BY_CONTEXT, BY_NAME, Lessons, fit, joined
from experiments.linker.listed import listed_names
from experiments.linker.listings import Listings
from experiments.linker.literature import Literature
from experiments.linker.translations import learn_glossary
from experiments.linker.usage import usages_of
from experiments.linker.vectors import from_vocabulary, tuned
from experiments.linker.vetting import vetted
from rnnner.concepts.ids import concept_ids
from rnnner.concepts.names import VAGUE, Stems, head_of, words_of
from rnnner.linking.known import Known, stems_key
from rnnner.linking.linker import Linker
from rnnner.linking.model import LinkerModel
from rnnner.linking.ranker import Weights
from rnnner.linking.search.index import build_index
from rnnner.linking.short_forms import read
from rnnner.text.analysis import Analysis

_SHORT_FORM = 0.88  # the score of one that nearly always means the same


class Training:
    """The steps, each of which keeps its result for the later ones."""

    def __init__(self, abstracts: Sequence[Abstract], literature: Literature) -> None:
        self.abstracts, self.literature = abstracts, literature
        self.usages, self.shorts = usages_of(abstracts)
        self.convention = Convention(listed_names(), literature, self.usages)
        self.listings = Listings(self.convention, literature)
        self.usages = vetted(self.usages, self.listings)
        self.synonyms = left_out_synonyms(self.convention, np.random.default_rng(0))

    def run(self) -> LinkerModel:
        vectors = self.vectors()
        by_name = fit(self.lessons(vectors), BY_NAME, np.random.default_rng(2))
        return self.with_senses(self.by_names(vectors, by_name))

    def vectors(self) -> np.ndarray:
        """These know only the vocabularies."""
        listed, gone = self.convention.settle([]), set(self.synonyms)
        listing, _ = self.listings.of({w: own for w, own in listed.items() if w not in gone})
        return from_vocabulary(listing, np.random.default_rng(0))

    def lessons(self, vectors: np.ndarray) -> Lessons:
        strays = sorted({name for abstract in self.abstracts for name in abstract.other_names})
        rng = np.random.default_rng(1)
        folds = examples(
            self.listings,
            self.usages,
            strays + self._other_long_forms(),
            self.synonyms,
            vectors,
            rng,
        )
        return joined([Lessons(own.choices, own.gold, own.weight) for own in folds])

    def _other_long_forms(self) -> list[str]:
        """Common ones whose head is that of no disease's name, such as "hemodialysis"."""
        heads = {head_of(name.text) for name in listed_names()}
        heads |= {head_of(usage.name) for usage in self.usages} | VAGUE
        counts = Counter(own.long.lower() for own in self.literature.definitions)
        return [long for long, count in counts.items() if count > 2 and head_of(long) not in heads]

    def by_names(self, vectors: np.ndarray, by_name: Weights) -> LinkerModel:
        """A linker that knows no senses yet."""
        settled = self.convention.settle(self.usages)
        listing, sets = self.listings.of(settled)
        glossary = learn_glossary(listing.names, tuned(vectors, listing, np.random.default_rng(3)))
        index = build_index(listing.names, listing.facts, listing.parents, glossary)
        parts = (
            list(map(sorted, sets)),
            self.listings.known(settled, sets),
            index,
            glossary,
            by_name,
        )
        no_senses: tuple[Any, Any] = None, None
        return LinkerModel(self.convention.vocabulary, *parts, *no_senses, *self._ncbi_names())

    def with_senses(self, model: LinkerModel) -> LinkerModel:
        settled, linker = self.convention.settle(self.usages), Linker(model)
        shorts = [own._replace(row=self.convention.heading(own.row)) for own in self.shorts]
        evidence = senses.evidence_of(
            self.literature, listed_names(), shorts, linker, self.convention.heading
        )
        lessons = joined([Lessons(*own) for own in senses.sense_lessons(evidence, linker)])
        by_context = fit(lessons, BY_CONTEXT, np.random.default_rng(4))
        plain: dict[Stems, Settled] = {
            words_of(short): Settled(frozenset([row]), _SHORT_FORM)
            for short, row in senses.plain_short_forms(evidence).items()
        }
        listing, sets = self.listings.of(plain | settled)
        return replace(
            model,
            known=self.listings.known(plain | settled, sets),
            index=build_index(listing.names, listing.facts, listing.parents, model.glossary),
            senses=senses.senses_of(evidence)[0],
            by_context=by_context,
        )

    def _ncbi_names(self) -> tuple[Known, list[str]]:
        """Each name of the NCBI corpus with its commonest ids there, untouched."""
        documents = [own.document for own in self.abstracts if own.corpus == "ncbi"]
        votes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for document, definitions in zip(documents, Analysis(documents).definitions):
            names, wordings, _ = read(definitions, document.mentions, document.text)
            ids = ("|".join(sorted(concept_ids(mention))) for mention in document.mentions)
            used = {(w, own) for name, own in zip(names, ids) for w in (name, wordings[name])}
            for key, own in sorted({(stems_key(words_of(name)), own) for name, own in used}):
                votes[key][own] += 1
        best = {key: own.most_common(1)[0] for key, own in votes.items()}
        rows = {ids: k for k, ids in enumerate(sorted({ids for ids, _ in best.values()}))}
        scores = {key: (best[key][1] + 0.8) / (own.total() + 1) for key, own in votes.items()}
        links = {key: (rows[ids], min(scores[key], 0.97)) for key, (ids, _) in best.items()}
        return Known.of(links), list(rows)
