"""The stage that gives each mention its concept."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from rnnner.linking.abbreviations import is_short_form, looked_up, spelling_out
from rnnner.linking.archive import read_linker
from rnnner.linking.composites import is_spelt_out, readings
from rnnner.linking.concepts import Concept
from rnnner.linking.context import (
    IS_EXACT,
    IS_LISTED,
    LABEL,
    PROBABILITY,
    SHORTLIST,
    SHORTLIST_COLUMNS,
    in_context,
    topics_of,
)
from rnnner.linking.files import BUNDLED_LINKER, MEDIC, VocabularyName
from rnnner.linking.index import build_index
from rnnner.linking.model import MAX_NAME, LinkerModel
from rnnner.linking.ranker import probabilities
from rnnner.scoring.concepts import is_disease_type
from rnnner.text.cleaning import plain
from rnnner.text.document import Document, Mention

LEAST_SCORE = 0.15  # a name with no likelier link stays unlinked
_GUESS = 0.7  # how often a guessed long form is right
_REMEMBERED = 60_000  # names
_NAMES_AT_ONCE = 1000


class Link(NamedTuple):
    """One concept, or each of a composite's, and the probability that just these are right."""

    labels: tuple[int, ...]
    score: float


class Candidate(NamedTuple):
    concepts: tuple[Concept, ...]
    score: float


class _Known(NamedTuple):
    """What is remembered of a name."""

    shortlist: bytes
    as_list: Link | None  # its items' concepts, if it reads as a list of diseases
    is_list: bool  # beyond doubt


class Linker:
    """A stage. It pickles, and threads may share one."""

    def __init__(self, model: LinkerModel, only_diseases: bool = True) -> None:
        self.model, self._only_diseases = model, only_diseases
        self._known: dict[str, _Known] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Linker, (self.model, self._only_diseases)

    def __call__(self, documents: list[Document]) -> list[Document]:
        """The documents with their mentions' old ids replaced."""
        kinds = {mention.type for document in documents for mention in document.mentions}
        others = {kind for kind in kinds if self._only_diseases and not is_disease_type(kind)}
        mentions = [[m for m in d.mentions if m.type not in others] for d in documents]
        looked = [looked_up(own, document.text) for own, document in zip(mentions, documents)]
        distinct = [list(dict.fromkeys(names)) for names, _ in looked]
        links = iter(self.choose(distinct, b"".join(topics_of(d.text) for d in documents)))
        written = cache(self._written)
        linked = []
        for document, own, (names, long_forms) in zip(documents, distinct, looked):
            link_of, found = _with_guesses(dict(zip(own, links))), zip(names, long_forms)
            new = []
            for mention in document.mentions:
                if mention.type not in others:
                    name, long_form = next(found)
                    labels, score = link_of[name]
                    mention = _with_link(mention, *written(labels), score, long_form)
                new.append(mention)
            linked.append(replace(document, mentions=tuple(new)) if own else document)
        return linked

    def choose(self, documents: Sequence[Sequence[str]], topics: bytes) -> list[Link]:
        """The link of each name of each document. One with no labels is none."""
        known = self._look_up(name for names in documents for name in names)
        lists, p = self._in_context(known, list(map(len, documents)), topics)
        rows, best = np.arange(len(p)), p.argmax(axis=1)
        chosen, scores = lists[rows, best], p[rows, best]
        links = []
        for entry, label, score, exact in zip(
            known, chosen[:, LABEL].tolist(), scores.tolist(), chosen[:, IS_EXACT].tolist()
        ):
            if entry.as_list and (entry.is_list or entry.as_list.score > score and not exact):
                links.append(entry.as_list)
            else:
                links.append(Link((int(label),) if exact or score >= LEAST_SCORE else (), score))
        return links

    def concept_of(self, name: str) -> str | None:
        """What a mention of this name would get, with no document around it."""
        return self._written(self.choose([[name]], topics_of(""))[0].labels)[0]

    def candidates(self, name: str) -> list[Candidate]:
        """The best few links of a name that stands alone, likeliest first."""
        known = self._look_up([name])
        lists, p = self._in_context(known, [1], topics_of(""))
        links = [Link((int(k),), s) for k, s in zip(lists[0, :, LABEL], p[0].tolist()) if k >= 0]
        _, as_list, is_list = known[0]
        if as_list and (is_list or not lists[0, p.argmax(), IS_EXACT]):
            if is_list:  # the others share what it leaves
                links = [Link(labels, score * (1 - as_list.score)) for labels, score in links]
            links.append(as_list)
        best: dict[frozenset[Concept], Candidate] = {}
        for labels, score in sorted(links, key=lambda link: -link.score):
            concepts = self._concepts(labels)
            best.setdefault(frozenset(concepts), Candidate(concepts, round(score, 4)))
        return list(best.values())

    def _in_context(
        self, known: list[_Known], counts: list[int], topics: bytes
    ) -> tuple[np.ndarray, np.ndarray]:
        """The names' shortlists, and the final probability of each row of them."""
        lists = np.frombuffer(b"".join([entry.shortlist for entry in known]), np.float32)
        lists = lists.reshape(len(known), SHORTLIST, SHORTLIST_COLUMNS)
        choices = in_context(lists, counts, topics, self.model.index)
        p = np.zeros(lists.shape[:2])
        p[lists[:, :, LABEL] >= 0] = probabilities(self.model.by_context, choices)
        return lists, p

    def _look_up(self, names: Iterable[str]) -> list[_Known]:
        names = list(names)
        remembered = self._known  # another thread may replace it, but never empties it
        found = {name: remembered.get(name) for name in names}
        unknown = (name for name, entry in list(found.items()) if entry is None)
        while some := list(islice(unknown, _NAMES_AT_ONCE)):
            new = dict(zip(some, self._rank(some)))
            found |= new
            if len(self._known) > _REMEMBERED:
                self._known = {}
            self._known.update(item for item in new.items() if len(item[0]) <= MAX_NAME)
        return [entry for name in names if (entry := found[name])]

    def _rank(self, names: list[str]) -> list[_Known]:
        names = [plain(name) if len(name) <= MAX_NAME else "" for name in names]
        items = list(map(readings, names))
        forms = list(dict.fromkeys(form for own in items for item in own for form in item))
        lists = self.model.shortlists(names + forms)
        best = dict(zip(forms, lists[len(names) :, 0].tolist()))
        known = []
        for name, own, parts in zip(names, lists, items):
            as_list, all_exact = _as_list(parts, best) if parts else (None, False)
            is_list = (
                all_exact
                and is_spelt_out(name)
                and not (own[:, IS_EXACT] * own[:, IS_LISTED]).any()
            )
            known.append(_Known(own.tobytes(), as_list, is_list))
        return known

    def _concepts(self, labels: tuple[int, ...]) -> tuple[Concept, ...]:
        rows = (row for label in labels for row in self.model.labels.members(label))
        return tuple(map(self.model.labels.concept, dict.fromkeys(rows)))

    def _written(self, labels: tuple[int, ...]) -> tuple[str | None, str | None]:
        """The ids and the names, each joined by bars."""
        concepts = self._concepts(labels)
        return "|".join(c.id for c in concepts) or None, "|".join(c.name for c in concepts) or None


def _as_list(items: list[list[str]], best: dict[str, list[float]]) -> tuple[Link | None, bool]:
    """Each item as its fullest reading that is a known name, or else its likeliest."""
    rows = []
    for forms in items:
        options = [best[form] for form in forms]
        likeliest = max(options, key=lambda row: row[PROBABILITY])
        rows.append(next((row for row in options if row[IS_EXACT]), likeliest))
    if min(row[PROBABILITY] for row in rows) < LEAST_SCORE:
        return None, False
    labels = tuple(dict.fromkeys(int(row[LABEL]) for row in rows))
    return Link(labels, math.prod(row[PROBABILITY] for row in rows)), all(
        row[IS_EXACT] for row in rows
    )


def _with_guesses(links: dict[str, Link]) -> dict[str, Link]:
    """A doubtful abbreviation takes the link of another name that has its letters in order."""
    for short in [name for name, link in links.items() if link.score < _GUESS]:
        if is_short_form(short) and (long := spelling_out(short, links)):
            links[short] = Link(links[long].labels, links[long].score * _GUESS)
    return links


def _with_link(
    m: Mention, ids: str | None, names: str | None, score: float, long_form: str | None
) -> Mention:
    """`replace`, at a third of its cost."""
    return Mention(
        m.start, m.end, m.text, m.type, m.score, ids, m.fragments, m.parts,
        names, round(score, 4) if ids else None, long_form, m.assertion, m.section,
    )  # fmt: skip


def load_linker(vocabulary: VocabularyName | None = None) -> Linker:
    """The bundled linker, or its rankers on `medic`, an OBO file or a table."""
    model = read_linker(BUNDLED_LINKER)
    if vocabulary is None:
        return Linker(model)
    from rnnner.linking.vocabulary import listing_of, read_vocabulary

    labels, names, facts, parents = listing_of(read_vocabulary(vocabulary))
    index = build_index(names, facts, parents, model.lexicon)
    own = model._replace(labels=labels, index=index, sources=str(vocabulary))
    return Linker(own, only_diseases=vocabulary == MEDIC)
