"""The stage that gives each mention its concept."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from rnnner.concepts.ids import concept_ids, is_disease_type
from rnnner.concepts.vocabulary import Concept
from rnnner.errors import RnnnerError
from rnnner.linking import context
from rnnner.linking.abbreviations import is_short_form, looked_up, spelling_out
from rnnner.linking.archive import read_linker
from rnnner.linking.context import IS_EXACT, LABEL, in_context
from rnnner.linking.files import BUNDLED_LINKER, MEDIC, VocabularyName
from rnnner.linking.index import build_index
from rnnner.linking.likeness import likeness
from rnnner.linking.model import LinkerModel
from rnnner.linking.ranker import probabilities
from rnnner.linking.rankings import LEAST_SCORE, Link, Ranking, Rankings
from rnnner.text.document import CODE_KINDS, Document, Mention
from rnnner.text.drafts import changed, with_mentions

_GUESS = 0.7  # the trust put in a guessed long form, which replaces any link that has less


class Candidate(NamedTuple):
    concepts: tuple[Concept, ...]  # several, for a composite
    score: float


class Linker:
    """A stage. It pickles, and threads may share one."""

    def __init__(
        self,
        model: LinkerModel,
        only_diseases: bool = True,
        codes: Sequence[str] = (),
        keep_links: bool = False,
    ) -> None:
        self.vocabulary, self._codes, self._keep_links = model.labels.vocabulary, codes, keep_links
        self.model, self.rankings, self._only_diseases = model, Rankings(model), only_diseases
        self._written = lru_cache(maxsize=1 << 14)(model.labels.written)

    def __reduce__(self) -> tuple[Any, ...]:
        return Linker, (self.model, self._only_diseases, self._codes, self._keep_links)

    def __call__(self, documents: list[Document]) -> list[Document]:
        """The documents with their mentions' old links replaced.

        A linker of diseases leaves the mentions of chemicals, genes and the like as they are.
        """
        types = {mention.type for document in documents for mention in document.mentions}
        others = {type for type in types if self._only_diseases and not is_disease_type(type)}
        looked = [
            looked_up([m for m in document.mentions if m.type not in others], document.text)
            for document in documents
        ]
        distinct = [list(dict.fromkeys(names)) for names, _ in looked]
        links = iter(self._choose(distinct, [document.text for document in documents]))
        linked = []
        for document, own, (names, long_forms) in zip(documents, distinct, looked):
            link_of, found = _with_guesses(dict(zip(own, links))), zip(names, long_forms)
            mentions = []
            for mention in document.mentions:
                if mention.type not in others:
                    name, long_form = next(found)
                    mention = self._with_link(mention, link_of[name], name, long_form)
                mentions.append(mention)
            linked.append(with_mentions(document, mentions) if own else document)
        return linked

    def concept_of(self, name: str) -> str | None:
        """What a mention of this name would get, with no document around it."""
        [(labels, _)] = self._choose([[name]], [""])
        return self._written(labels)[0]

    def candidates(self, name: str) -> list[Candidate]:
        """The best few links of a name with no document around it, likeliest first."""
        [ranking] = self.rankings.of([name])
        [rows], [p] = self._in_context([ranking], [1], [""])
        links: list[Link] = [((int(k),), s) for k, s in zip(rows[:, LABEL], p.tolist()) if k >= 0]
        if ranking.as_list and (ranking.is_list or not rows[p.argmax(), IS_EXACT]):
            left = 1 - ranking.as_list[1] if ranking.is_list else 1
            links = [ranking.as_list, *((labels, score * left) for labels, score in links)]
        best: dict[frozenset[Concept], Candidate] = {}
        for labels, score in sorted(links, key=lambda link: -link[1]):
            concepts = self.model.labels.concepts(labels)
            best.setdefault(frozenset(concepts), Candidate(concepts, round(score, 4)))
        return list(best.values())

    def _choose(self, names: Sequence[Sequence[str]], texts: Sequence[str]) -> list[Link]:
        """The link of each name of each document."""
        rankings = self.rankings.of([name for own in names for name in own])
        shortlists, p = self._in_context(rankings, list(map(len, names)), texts)
        best = np.arange(len(p)), p.argmax(axis=1)
        labels, exact = shortlists[best][:, [LABEL, IS_EXACT]].T.astype(int).tolist()
        links = []
        for (_, as_list, is_list), label, is_exact, score in zip(
            rankings, labels, exact, p[best].round(4).tolist()
        ):
            if as_list and (is_list or (as_list[1] > max(score, LEAST_SCORE) and not is_exact)):
                links.append((as_list[0], round(as_list[1], 4)))
            else:
                links.append(((label,) if is_exact or score >= LEAST_SCORE else (), score))
        return links

    def _in_context(
        self, rankings: list[Ranking], counts: list[int], texts: Sequence[str]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The names' shortlists, and the final probability of each row of them."""
        shortlists = np.frombuffer(b"".join([own.shortlist for own in rankings]), np.float32)
        shortlists = shortlists.reshape(len(rankings), context.SHORTLIST, context.SHORTLIST_COLUMNS)
        like = likeness(self.model.by_likeness, texts)
        choices = in_context(shortlists, counts, like, self.model.index)
        p = np.zeros(shortlists.shape[:2])
        p[shortlists[:, :, LABEL] >= 0] = probabilities(self.model.by_context, choices)
        return shortlists, p

    def candidates_of(self, names: Sequence[str]) -> list[list[Candidate]]:
        self.rankings.of(names)
        return [self.candidates(name) for name in names]

    def _with_link(self, m: Mention, link: Link, name: str, long_form: str | None) -> Mention:
        if self._keep_links and (given := sorted(concept_ids(m, self.vocabulary.main_id))):
            rows = [self.vocabulary.row(id) for id in given]
            known = [self.vocabulary.concept(row, name) for row in rows if row is not None]
            if len(known) == len(rows) and not m.concept_name:
                m = changed(
                    m, concept="|".join(given), concept_name="|".join(c.name for c in known)
                )
            return changed(m, codes=self._codes_of(known) or m.codes)
        ids, names = self._written(link[0])
        codes = self._codes_of(self.model.labels.concepts(link[0], name)) if self._codes else None
        score = link[1] if ids else None
        return changed(
            m,
            concept=ids,
            concept_name=names,
            concept_score=score,
            long_form=long_form,
            codes=codes,
        )

    def _codes_of(self, concepts: Sequence[Concept]) -> dict[str, list[str]] | None:
        if not (concepts and self._codes):
            return None
        every = [concept.codes for concept in concepts]
        return {k: list(dict.fromkeys(c for own in every for c in own[k])) for k in self._codes}


def _with_guesses(links: dict[str, Link]) -> dict[str, Link]:
    """A doubtful abbreviation takes the link of another name that has its letters in order."""
    for short, (_, score) in links.items():
        if score < _GUESS and is_short_form(short) and (long := spelling_out(short, links)):
            labels, long_score = links[long]
            if labels and long_score * _GUESS > score:
                links[short] = labels, round(long_score * _GUESS, 4)
    return links


def load_linker(
    vocabulary: VocabularyName | None = None, codes: Sequence[str] = (), keep_links: bool = False
) -> Linker:
    """The bundled linker, or its rankers on `medic`, an OBO file or a table."""
    if unknown := [kind for kind in codes if kind not in CODE_KINDS]:
        raise RnnnerError(f"{unknown[0]!r} is no kind of code; choose from {', '.join(CODE_KINDS)}")
    if codes and vocabulary is not None:
        raise RnnnerError("only the bundled concepts have codes; leave out the vocabulary")
    model = read_linker(BUNDLED_LINKER)
    if vocabulary is None:
        return Linker(model, True, tuple(codes), keep_links)
    from rnnner.linking.vocabulary import listing_of, read_vocabulary

    labels, names, facts, parents = listing_of(read_vocabulary(vocabulary))
    index = build_index(names, facts, parents, model.glossary)
    own = replace(model, labels=labels, index=index, sources=str(vocabulary))
    return Linker(own, vocabulary == MEDIC, (), keep_links)
