"""From the vocabularies, the corpora and the unlabelled text to a linker."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from experiments.linker import senses, verdicts
from experiments.linker.convention import Convention, Settled
from experiments.linker.corpora import Abstract
from experiments.linker.examples import Examples, examples, left_out_synonyms
from experiments.linker.fit import BY_CONTEXT, BY_NAME, Lessons, fit, joined
from experiments.linker.listed import listed_names
from experiments.linker.listings import Listings
from experiments.linker.literature import Literature
from experiments.linker.translations import learn_glossary
from experiments.linker.tumours import Tumours
from experiments.linker.usage import usages_of
from experiments.linker.vectors import from_vocabulary, tuned
from experiments.linker.vetting import borne_out, rejected, vetted
from experiments.linker.witness import Witness
from rnnner.concepts.ids import concept_ids
from rnnner.concepts.names import VAGUE, Stems, head_of, words_of
from rnnner.linking.known import Known, stems_key
from rnnner.linking.linker import Linker
from rnnner.linking.model import LinkerModel
from rnnner.linking.ranker import Weights
from rnnner.linking.search.index import build_index
from rnnner.linking.short_forms import read
from rnnner.linking.wordings import Wordings
from rnnner.text.analysis import Analysis

_SHORT_FORM = 0.88  # the score of one that nearly always means the same


class Training:
    """The steps, each of which keeps its result for the later ones."""

    def __init__(self, abstracts: Sequence[Abstract], literature: Literature) -> None:
        self.abstracts, self.literature = abstracts, literature
        self.usages, self.shorts = usages_of(abstracts)
        self.convention = Convention(listed_names(), literature, self.usages)
        self.listings = Listings(self.convention, literature)
        self.witness = Witness(self.convention, literature)
        self.usages = borne_out(vetted(self.usages, self.listings), self.convention, self.witness)
        self.settled = self.convention.settle(self.usages)
        self.synonyms = left_out_synonyms(self.convention, np.random.default_rng(0))

    def run(self) -> LinkerModel:
        vectors = self.vectors()
        folds = self.examples(vectors)
        lessons = joined([Lessons(own.choices, own.gold, own.weight) for own in folds])
        by_name = fit(lessons, BY_NAME, np.random.default_rng(2))
        for words in {w for fold in folds[::2] for w in rejected(fold, by_name, self.convention)}:
            if words in self.settled and self.settled[words].uses < 2:
                del self.settled[words]
        model = self.by_names(vectors, by_name)
        return self.with_senses(model, self.verdicts(model))

    def vectors(self) -> np.ndarray:
        """These know only the vocabularies."""
        listed, gone = self.convention.settle([]), set(self.synonyms)
        listing, _ = self.listings.of({w: own for w, own in listed.items() if w not in gone})
        return from_vocabulary(listing, np.random.default_rng(0))

    def examples(self, vectors: np.ndarray) -> list[Examples]:
        """Those of each fold: in the whole vocabulary, and then in a bare part of it."""
        strays = sorted({name for abstract in self.abstracts for name in abstract.other_names})
        names = self.usages, strays + self._other_long_forms(), self.synonyms
        return list(examples(self.listings, *names, vectors, np.random.default_rng(1)))

    def _other_long_forms(self) -> list[str]:
        """Common ones whose head is that of no disease's name, such as "hemodialysis"."""
        heads = {head_of(name.text) for name in listed_names()}
        heads |= {head_of(usage.name) for usage in self.usages} | VAGUE
        counts = Counter(own.long.lower() for own in self.literature.definitions)
        return [long for long, count in counts.items() if count > 2 and head_of(long) not in heads]

    def by_names(self, vectors: np.ndarray, by_name: Weights) -> LinkerModel:
        """A linker that knows no senses yet."""
        listing, sets = self.listings.of(self.settled)
        glossary = learn_glossary(listing.names, tuned(vectors, listing, np.random.default_rng(3)))
        index = build_index(listing.names, listing.facts, listing.parents, glossary)
        parts = (
            list(map(sorted, sets)),
            self.listings.known(self.settled, sets),
            index,
            glossary,
            by_name,
        )
        no_senses: tuple[Any, Any] = None, None
        return LinkerModel(self.convention.vocabulary, *parts, *no_senses, *self._ncbi_names())

    def verdicts(self, model: LinkerModel) -> dict[Stems, Settled]:
        """The names whose link is to be another than `model` gives them."""
        common = verdicts.common_wordings(self.literature)
        common = {words: text for words, text in common.items() if words not in self.settled}
        found = dict(verdicts.by_convention(common, model, self.convention, self.witness))
        found |= {w: own for w, own in verdicts.by_analogy(self.convention) if w in common}
        found |= verdicts.as_written_out(self.literature, self._knowing(model, {}, found))
        tumours = Tumours(self.convention)
        found = {w: tumours.completed(w, own) for w, own in (found | self.settled).items()}
        links = Wordings(model).links(list(common.values()))
        before = {
            words: frozenset(model.rows(links[text].labels)) for words, text in common.items()
        }
        before |= {words: own.rows for words, own in self.settled.items()}
        return {words: own for words, own in found.items() if own.rows != before.get(words)}

    def with_senses(self, model: LinkerModel, verdicts: dict[Stems, Settled]) -> LinkerModel:
        linker = Linker(self._knowing(model, {}, verdicts))
        shorts = [own._replace(row=self.convention.heading(own.row)) for own in self.shorts]
        evidence = senses.evidence_of(
            self.literature, listed_names(), shorts, linker, self.convention.heading
        )
        lessons = joined([Lessons(*own) for own in senses.sense_lessons(evidence, linker)])
        plain: dict[Stems, Settled] = {
            words_of(short): Settled(frozenset([row]), _SHORT_FORM)
            for short, row in senses.plain_short_forms(evidence).items()
        }
        return replace(
            self._knowing(model, plain, verdicts),
            senses=senses.senses_of(evidence)[0],
            by_context=fit(lessons, BY_CONTEXT, np.random.default_rng(4)),
        )

    def _knowing(
        self, model: LinkerModel, more: dict[Stems, Settled], verdicts: dict[Stems, Settled]
    ) -> LinkerModel:
        """The search finds `more` too. It does not find `verdicts`, lest it build on a guess."""
        new = {words: own for words, own in more.items() if words not in self.settled}
        listing, sets = self.listings.of(self.settled | new, verdicts.values())
        return replace(
            model,
            sets=list(map(sorted, sets)),
            known=self.listings.known(self.settled | verdicts | new, sets),
            index=build_index(listing.names, listing.facts, listing.parents, model.glossary),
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
