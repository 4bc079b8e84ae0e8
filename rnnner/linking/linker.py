"""The stage that gives each mention its concept."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rnnner.concepts.codes import Codes, joined_codes
from rnnner.concepts.ids import concept_ids, is_disease_type
from rnnner.concepts.vocabulary import Concept
from rnnner.errors import RnnnerError
from rnnner.linking.archive import read_linker
from rnnner.linking.calibration import calibrated
from rnnner.linking.files import BUNDLED_LINKER, MEDIC, VocabularyName, vocabulary_path
from rnnner.linking.known import LISTED, NO_LINK, Link
from rnnner.linking.model import LinkerModel
from rnnner.linking.short_forms import Reading, read
from rnnner.linking.undefined import Place, Undefined
from rnnner.linking.wordings import MAX_NAME, Wordings
from rnnner.text.analysis import analysis_of
from rnnner.text.cleaning import plain
from rnnner.text.document import CODE_KINDS, Document, Mention
from rnnner.text.unfrozen import changed, new_mention, with_mentions

_CANDIDATES = 5
_DOUBTFUL, _LIKELY = 0.55, 0.85


class Candidate(NamedTuple):
    concepts: tuple[Concept, ...]  # several, for a coordination
    score: float


class Linker:
    """A stage. It pickles, and threads may share one."""

    def __init__(
        self,
        model: LinkerModel,
        only_diseases: bool = True,
        codes: tuple[str, ...] = (),
        keep_links: bool = False,
    ) -> None:
        self.model, self.vocabulary, self.wordings = model, model.vocabulary, Wordings(model)
        self._only_diseases, self._code_kinds, self._keep_links = only_diseases, codes, keep_links
        remembered = lru_cache(maxsize=1 << 14)
        self._written, self._codes = remembered(self._written_anew), remembered(self._codes_anew)
        self._shown = lru_cache(maxsize=1 << 12)(self._shown_anew)
        self._undefined = Undefined(model, self.wordings)

    def __reduce__(self) -> tuple[Any, ...]:
        return Linker, (self.model, self._only_diseases, self._code_kinds, self._keep_links)

    def __call__(self, documents: list[Document]) -> list[Document]:
        """The documents with their mentions linked.

        A linker of diseases leaves the mentions of chemicals, genes and the like as they are.
        """
        types = {mention.type for document in documents for mention in document.mentions}
        others = {type for type in types if self._only_diseases and not is_disease_type(type)}
        mentions = [[m for m in d.mentions if m.type not in others] for d in documents]
        readings, links = self._link(documents, mentions)
        linked = []
        for document, (names, wordings, long_forms), link_of in zip(documents, readings, links):
            each, own = iter(names), []
            for mention in document.mentions:
                if mention.type not in others:
                    name = next(each)
                    link, long_form = link_of[name], long_forms.get(name)
                    mention = self._with_link(mention, link, wordings[name], long_form)
                own.append(mention)
            linked.append(with_mentions(document, own) if names else document)
        return linked

    def concept_of(self, name: str) -> str | None:
        """What a mention of this name would get, with no document around it."""
        return self._written(self._alone([name])[0].labels)[0]

    def candidates(self, name: str) -> list[Candidate]:
        """The best few links of a name with no document around it. Its own link comes first."""
        return self.candidates_of([name])[0]

    def candidates_of(self, names: Sequence[str]) -> list[list[Candidate]]:
        found = []
        for name, link, ranked in zip(
            names, self._alone(names), self.wordings.ranked(names, _CANDIDATES)
        ):
            own = self.model.rows(link.labels)
            scores = {own: self._probability(len(own), link.score)} if own else {}
            rivals = {self.model.rows(labels): score for labels, score in ranked}
            rivals = {k: self._probability(len(k), p) for k, p in rivals.items() if k != own}
            share = min((1 - link.score) / max(sum(rivals.values()), 1e-9), 1)
            scores |= {rows: round(score * share, 4) for rows, score in rivals.items()}
            found.append(
                [
                    Candidate(tuple(self.vocabulary.concept(row, name) for row in rows), score)
                    for rows, score in list(scores.items())[:_CANDIDATES]
                ]
            )
        return found

    def _probability(self, concepts: int, score: float) -> float:
        return calibrated(concepts, score) if self.vocabulary.is_bundled else score

    def _alone(self, names: Sequence[str]) -> list[Link]:
        documents = [Document("", name) for name in names]
        _, links = self._link(documents, [[Mention(0, len(name), name, "")] for name in names])
        return [own[name] for own, name in zip(links, names)]

    def _link(
        self, documents: list[Document], mentions: list[list[Mention]]
    ) -> tuple[list[Reading], list[dict[str, Link]]]:
        """The link of each name of each document."""
        analysis = analysis_of(documents)
        readings = [
            read(*own) for own in zip(analysis.definitions, mentions, (d.text for d in documents))
        ]
        asked = [
            name
            for _, wordings, long_forms in readings
            for name in (*wordings, *wordings.values(), *long_forms.values())
        ]
        link_of = self.wordings.links(asked)
        links, undefined = [], []
        for d, (names, wordings, long_forms) in enumerate(readings):
            own, shorts = {}, []
            for name, wording in wordings.items():
                own[name] = link_of[wording]
                if name != wording:
                    defined = link_of[long_forms[name]] if name in long_forms else NO_LINK
                    long = defined if defined.score >= LISTED else own[name]
                    own[name] = self._more_exact(name, link_of[name], long)
                elif self._undefined.may_be_short(name):
                    shorts.append(name)
            if shorts:
                own |= self._given(mentions[d], names) if self._keep_links else {}
                starts = dict(zip(names[::-1], (m.start for m in mentions[d][::-1])))
                undefined += [Place(short, d, starts[short]) for short in shorts]
            links.append(own)
        self._undefined.settle(undefined, links, analysis)
        return readings, links

    def _more_exact(self, name: str, own: Link, long: Link) -> Link:
        """The link of a name as it is written out, unless its own says more.

        So it is with "COVID-19" after "coronavirus disease (COVID-19)". Letters alone may well
        stand for something else, and so never overrule a listed name or one that is no disease.
        """
        if own.score < (LISTED if name.isalpha() else _LIKELY) or own.labels == long.labels:
            return long
        if name.isalpha() and (not long.labels or long.score >= LISTED):
            return long
        if long.score < _DOUBTFUL:
            return own if own.score >= LISTED or long.labels or " " in name else long
        above = self.vocabulary.ancestor_rows(self.model.rows(own.labels)[0])
        return own if long.labels[0] in above else long

    def _given(self, mentions: list[Mention], names: list[str]) -> dict[str, Link]:
        found = {}
        for mention, name in zip(mentions, names):
            if mention.concept:
                rows = map(self.vocabulary.row, sorted(concept_ids(mention)))
                found[name] = Link(tuple(row for row in rows if row is not None), LISTED)
        return found

    def _with_link(self, m: Mention, link: Link, wording: str, long_form: str | None) -> Mention:
        if self._keep_links and (m.concept or m.concept_score == 1):
            return self._completed(m, wording, long_form)
        ids, names, score = self._shown(link)
        codes = self._copied_codes(link.labels, wording) if self._code_kinds and ids else None
        return new_mention(
            m.start, m.end, m.text, m.type, m.score, ids, m.fragments, m.parts, names, score,
            long_form, m.assertion, m.section, m.context, codes,
        )  # fmt: skip

    def _completed(self, m: Mention, wording: str, long_form: str | None) -> Mention:
        """A mention that came with its concept gets that concept's name and codes."""
        m = changed(m, long_form=m.long_form or long_form)
        written = (m.concept or "").upper()
        ids = sorted(concept_ids(m), key=lambda id: (written.find(id.rpartition(":")[2]), id))
        rows = tuple(row for row in map(self.vocabulary.row, ids) if row is not None)
        if rows and len(rows) == len(ids) and not m.concept_name:
            m = changed(m, **dict(zip(("concept", "concept_name"), self._written(rows))))
        if rows and self._code_kinds:
            m = changed(m, codes=self._copied_codes(rows, wording))
        return m

    def _shown_anew(self, link: Link) -> tuple[str | None, str | None, float | None]:
        ids, names = self._written(link.labels)
        return ids, names, self._probability(ids.count("|") + 1, link.score) if ids else None

    def _written_anew(self, labels: tuple[int, ...]) -> tuple[str | None, str | None]:
        """Their ids and their names, each joined by bars."""
        concepts = list(map(self.vocabulary.concept, self.model.rows(labels)))
        return "|".join(c.id for c in concepts) or None, "|".join(c.name for c in concepts) or None

    def _codes_anew(self, labels: tuple[int, ...], wording: str) -> Codes:
        rows = self.model.rows(labels)
        own = (self.vocabulary.codes(row, "" if rows[1:] else plain(wording)) for row in rows)
        return joined_codes(own, self._code_kinds)

    def _copied_codes(self, labels: tuple[int, ...], wording: str) -> Codes:
        codes = self._codes(labels, wording if len(wording) <= MAX_NAME else "")
        return {kind: own.copy() for kind, own in codes.items()}


def load_linker(
    vocabulary: VocabularyName | None = None, codes: Sequence[str] = (), keep_links: bool = False
) -> Linker:
    """The bundled linker, or its rankers on `medic`, an OBO file or a table.

    Mentions get the `codes` of these kinds. With `keep_links`, one that has a concept keeps it.
    """
    if unknown := [kind for kind in codes if kind not in CODE_KINDS]:
        raise RnnnerError(f"{unknown[0]!r} is no kind of code; choose from {', '.join(CODE_KINDS)}")
    if codes and vocabulary is not None:
        raise RnnnerError("only the bundled concepts have codes; leave out the vocabulary")
    model = read_linker(BUNDLED_LINKER)
    if vocabulary is not None:
        from rnnner.concepts.reading import read_terms
        from rnnner.linking.listing import with_ncbi_names, with_terms

        model = with_terms(model, read_terms(vocabulary_path(vocabulary)))
        model = with_ncbi_names(model) if vocabulary == MEDIC else model
    return Linker(model, vocabulary in (None, MEDIC), tuple(codes), keep_links)
