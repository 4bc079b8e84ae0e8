"""Settling each known name's one link. What this changes of the corpora's labels is model-labelled.

1. A name that MeSH lists under a heading gets that heading, whatever an older corpus chose. Where
   Mondo lists it under another heading, NLM's indexing and the recent corpora decide.
2. So does a heading's own name in other words: "liver tumor" is Liver Neoplasms. Any other name
   goes by votes: one from each labelled document, and some from each vocabulary.
3. No vote says more than its name. "Liver injury" names no drug, so a vote for Chemical and Drug
   Induced Liver Injury counts for its parent, Liver Diseases.
4. A common disease that only Mondo has, such as "acute myocardial infarction", counts as the MeSH
   heading that it implies. Otherwise a summary would split one disease in two.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from experiments.linker import listed
from experiments.linker.catalogue import catalogue
from experiments.linker.corpora import RECENT
from experiments.linker.listed import Name
from experiments.linker.literature import Literature
from experiments.linker.usage import Rows, Usage
from experiments.models.adjectives import adjectives_of
from rnnner.concepts.names import VAGUE, Stems, spelling, words_of
from rnnner.linking.coordination import is_spelt_out, readings
from rnnner.linking.known import LISTED

# The votes of a vocabulary, and the score of a name that only it gives
_VOTES = {
    listed.SUPPLEMENT: (100, 0.95), listed.SUPPLEMENT_TERM: (4, 0.93),
    listed.MONDO: (0.8, 0.9), listed.OLD_MEDIC: (0.2, 0.85),
}  # fmt: skip
_NEW_HEADING = re.compile(r"MESH:D\d{9}")  # the longer ids, which the older corpora lack
_FOR_PARENT = 0.6  # of a vote, where other documents chose the parent: that says less
_RESTATED = 0.94  # the score of a heading's name in other words
_COMMON = 20  # passages
_CANCERS = (
    "carcinoma",
    "adenocarcinoma",
    "tumor",
    "neoplasm",
)  # of an organ, which is the heading that users count by
_MESH_WORDS = {
    "neoplasm": {"tumor", "malignancy", "neoplasia"},
    "abnormality": {"malformation", "anomaly"},
}  # what a heading's name has in place of other words
_NO_DISEASES = "Disease", "Disease Attributes"  # and those under them, such as Acute Disease


class Settled(NamedTuple):
    rows: Rows
    score: float
    uses: int = 0  # how many labelled documents agree


class Convention:
    def __init__(self, names: Sequence[Name], literature: Literature, usages: Sequence[Usage]):
        self.vocabulary, self._in_mesh = catalogue().vocabulary, len(catalogue().mesh)
        self.claims: defaultdict[Stems, list[Name]] = defaultdict(list)
        for name in names:
            if not name.is_short:
                self.claims[name.words].append(name)
        self._names: defaultdict[int, set[Stems]] = defaultdict(set)
        for words, claims in self.claims.items():
            for name in claims:
                self._names[name.row].add(words)
        descriptors = {name.row for name in names if name.source == listed.DESCRIPTOR}
        self.no_diseases = set(filter(self._is_no_disease, descriptors))
        self.headings = descriptors - self.no_diseases
        stems = list(map(words_of, literature.spellings))
        self._indexed = self._indexers_votes(literature, stems)
        self._found = Counter[Stems]()
        for words, count in zip(stems, np.bincount(literature.named[:, 1]).tolist()):
            self._found[words] += count
        self._broader = self._headings_of_mondo(usages)
        self._nouns = adjectives_of(n.text for n in names if n.source == listed.DESCRIPTOR)
        self._listed = {words: self._settled(words, []) for words in self.claims}

    def settle(self, usages: Iterable[Usage]) -> dict[Stems, Settled]:
        """Every listed name, and every name of these usages that has a concept."""
        used = defaultdict(list)
        for usage in usages:
            if usage.words in self.claims or not self._is_coordination(usage.name):
                used[usage.words].append(usage)
        settled = {words: self._settled(words, own) for words, own in used.items()}
        for words, own in settled.items():  # "cirrhotic" follows what the votes made of its noun
            noun = words_of(self._nouns.get(" ".join(words), ""))
            if words not in self.claims and noun in settled and own.rows == self._listed[noun].rows:
                settled[words] = own._replace(rows=settled[noun].rows)
        return self._listed | {words: own for words, own in settled.items() if own.rows}

    def spellings(self, settled: dict[Stems, Settled]) -> dict[str, Settled]:
        """Each listed spelling, which tells apart the headings that share their stems."""
        found: dict[str, Settled] = {}
        for words, claims in self.claims.items():
            for name in claims:
                if "," not in name.text or is_spelt_out(name.text):
                    found[spelling(name.text)] = settled[words]
        for words, claims in self.claims.items():
            headings = [name for name in claims if name.source == listed.DESCRIPTOR]
            if len({name.row for name in headings}) > 1:
                for name in sorted(headings, key=lambda n: n.row in settled[words].rows):
                    found[spelling(name.text)] = Settled(frozenset([name.row]), LISTED)
        return found

    def vote(self, name: str, rows: Rows) -> Rows | None:
        """A corpus's label, as this convention would have given it; None if that is unclear."""
        own = {claim.row for claim in self.claims.get(words_of(name), ())}
        implied = [row if row in own else self._implied(name, row) for row in rows]
        kept = [row for row in implied if row is not None]
        return frozenset(map(self.heading, kept)) if kept == implied else None

    def heading(self, row: int) -> int:
        return self._broader.get(row, row)

    def _settled(self, words: Stems, usages: list[Usage]) -> Settled:
        claims = self.claims.get(words, [])
        cast = (self.vote(usage.name, usage.rows) for usage in usages)
        labels = Counter(rows for rows in cast if rows is not None)
        if not (claims or labels):
            return Settled(frozenset(), 0)
        if any(name.source == listed.DESCRIPTOR for name in claims):
            row, score = self._among_headings(words, claims, usages)
            return Settled(frozenset([row]), score, len(usages))
        chosen = (self.vocabulary.concept(row).name for rows in labels for row in rows)
        is_adjective = " ".join(words) in self._nouns  # "nephrotic" may be Nephrotic Syndrome
        is_part = is_adjective and all(words[0] in words_of(name) for name in chosen)
        if (restated := self.restated(words)) and not (labels and is_part):
            return restated._replace(uses=len(usages))
        votes, scores = defaultdict[Rows, float](float), {}
        for name in sorted(claims, key=lambda name: (-name.source, name.is_preferred)):
            rows = frozenset([self.heading(name.row)])
            votes[rows], scores[rows] = _VOTES[name.source]
            votes[rows] += 0.05 * name.is_preferred + 0.1 * (min(rows) < self._in_mesh)
            votes[rows] += 0.6 * (min(rows) in self.headings)
            votes[rows] += 100 * bool(_NEW_HEADING.match(self.vocabulary.concept(name.row).id))
        for rows, count in labels.items():
            votes[rows] += count
            parents = self.vocabulary.parent_rows(min(rows)) if len(rows) == 1 else []
            for above in labels.keys() & {frozenset([parent]) for parent in parents}:
                votes[above] += _FOR_PARENT * count
        rows = max(votes, key=lambda own: (votes[own], -min(own, default=1 << 30)))
        share = votes[rows] / sum(votes.values())
        score = max(scores.get(rows, 0), 0.96 - 0.16 / max(labels[rows], 1))
        return Settled(rows, min(score * (1 + share) / 2, 0.96), labels[rows])

    def restated(self, words: Stems) -> Settled | None:
        """The heading whose name this is in other words: "anemic", "liver tumor" or "panic"."""
        claims, forms = self.claims.get(words, ()), []
        if not claims and (noun := self._nouns.get(" ".join(words))):
            return self._listed[words_of(noun)]._replace(score=_RESTATED)
        if not claims and not VAGUE.issuperset(words):
            forms.append({*words, "disorder"})
        for word, others in _MESH_WORDS.items():
            if not others.isdisjoint(words) and all(n.source >= listed.MONDO for n in claims):
                forms.append({*words, word} - others)
        for form in forms:
            for name in self.claims.get(tuple(sorted(form)), ()):
                if name.is_preferred and name.row in self.headings:
                    return Settled(frozenset([name.row]), _RESTATED)
        return None

    def _among_headings(
        self, words: Stems, claims: list[Name], usages: list[Usage]
    ) -> tuple[int, float]:
        recent = Counter(row for usage in usages if usage.corpus in RECENT for row in usage.rows)
        older = Counter(row for usage in usages for row in usage.rows)
        votes = recent + self._indexed.get(words, Counter())
        headings = (name for name in claims if name.source == listed.DESCRIPTOR)
        row = max(headings, key=lambda n: (n.is_preferred, votes[n.row], older[n.row], -n.row)).row
        for name in claims:
            is_rival = name.source == listed.MONDO and name.row < self._in_mesh
            wins = votes[name.row] >= max(5, 5 * votes[row])
            if is_rival and wins and name.row not in self.vocabulary.ancestor_rows(row):
                return name.row, 0.9
        return row, LISTED

    def _indexers_votes(self, literature: Literature, stems: list[Stems]) -> dict[Stems, Counter]:
        """For each listed name, the headings of the abstracts that have it; and under -1, those."""
        votes: defaultdict[Stems, Counter[int | None]] = defaultdict(Counter)
        named = literature.named[np.isin(literature.named[:, 0], list(literature.headings))]
        for passage, words in {(passage, stems[k]) for passage, k in named.tolist()}:
            votes[words].update([-1, *map(self.vocabulary.row, literature.headings[passage])])
        return votes

    def _headings_of_mondo(self, usages: Sequence[Usage]) -> dict[int, int]:
        """The heading that each concept of Mondo counts as, if any."""
        labels: defaultdict[Stems, Counter[int]] = defaultdict(Counter)
        for usage in usages:
            labels[usage.words].update(usage.rows)
        rare = {row for row, record in catalogue().mondo if record["orphanet"]}
        by_roots = {_roots(words): k for k in sorted(self.headings) for words in self._names[k]}
        by_words = {frozenset(words): k for k in sorted(self.headings) for words in self._names[k]}
        by_organ = {
            _roots(_as_cancer(set(words))): k
            for words, k in by_words.items()
            if "neoplasm" in words and len(words) > 1
        }
        found = {}
        for row in range(self._in_mesh, len(self.vocabulary)):
            concept, names = self.vocabulary.concept(row), self._names[row]
            own = {w for w in names if all(n.row >= self._in_mesh for n in self.claims[w])}
            words = set(words_of(concept.name))
            plain = by_words.get(frozenset(words - VAGUE), by_organ.get(_roots(_as_cancer(words))))
            if plain is not None and (not own or concept.id.startswith("MONDO")):
                found[row] = (
                    plain  # "obesity disorder" is Obesity; "laryngeal carcinoma" a neoplasm
                )
            if concept.id.startswith("OMIM") or not own or row in found:
                continue
            above = self.vocabulary.ancestor_rows(row) & self.headings
            # Those that MeSH has as a synonym, and that are no rare disease in their own right
            shared = Counter(
                k
                for w in names
                for k in {n.row for n in self.claims[w] if n.source == listed.DESCRIPTOR}
            )
            options = {k for k in self.headings & shared.keys() if k in above or shared[k] > 1}
            options = set() if row in rare else options
            votes = sum((labels[words] for words in own), Counter[int]())
            if sum(map(self._found.__getitem__, own)) >= _COMMON:
                same = by_roots.get(_roots(words), by_roots.get(_roots(_as_cancer(words))))
                if same is not None:  # "metastatic neoplasm" is Neoplasm Metastasis
                    found[row] = same
                    continue
                indexed = sum((self._indexed.get(w, Counter()) for w in own), Counter[int]())
                options |= {k for k in above if votes[k] or indexed[k] >= max(3, 0.6 * indexed[-1])}
                options |= {k for k in above if row not in rare and any(self._within(k, words))}
            options -= {k for own in options for k in self.vocabulary.ancestor_rows(own)}
            if options:
                depth = {k: len(self.vocabulary.ancestor_rows(k)) for k in options}
                fit = {k: self._within(k, words) for k in options}
                found[row] = max(
                    options, key=lambda k: (fit[k][0], shared[k], votes[k], fit[k], depth[k], -k)
                )
        return found

    def _within(self, row: int, words: set[str]) -> tuple[int, int]:
        """The length of the heading's longest name within these words: as a cancer, and as is."""
        lengths = [0, 0]
        for name in self._names[row]:
            is_organ = "cancer" in name and len(name) > 1 and _as_cancer(words) >= set(name)
            lengths[0] = max(lengths[0], len(name) * is_organ)
            lengths[1] = max(lengths[1], len(name) * (words > set(name)))
        is_too_broad = not self.vocabulary.parent_rows(row) and lengths[1] + 1 < len(words)
        return (0, 0) if is_too_broad else (lengths[0], lengths[1])

    def _is_no_disease(self, row: int) -> bool:
        rows = row, *self.vocabulary.ancestor_rows(row)
        return any(self.vocabulary.concept(k).name in _NO_DISEASES for k in rows)

    def _implied(self, name: str, row: int) -> int | None:
        """The concept, unless it adds a cause. Then the same disease without that cause, if any."""
        own = self.vocabulary.concept(row).name
        if row in self.no_diseases:
            return None
        if row not in self.headings and name.isalpha() and name.islower():
            return None  # a plain word, such as "anger", is no rare disease's eponym
        if not (cause := listed.added_cause(own, name)):
            return self._unless_narrower(set(words_of(name)), row)
        words = {
            word[:5] for word in words_of(f"{name} disease {own}" if cause == "drug" else name)
        }
        above = {k: self.vocabulary.concept(k).name for k in self.vocabulary.ancestor_rows(row)}
        fitting = [
            (len(self.vocabulary.ancestor_rows(k)), k)
            for k, other in above.items()
            if not listed.added_cause(other, name)
            and not readings(name)
            and (
                cause == "drug"
                and k in self.vocabulary.parent_rows(row)
                or words >= {word[:5] for word in words_of(other)}
            )
            and k in self.headings
        ]
        return max(fitting, default=(0, None))[1]

    def _unless_narrower(self, words: set[str], row: int) -> int | None:
        """The heading, if the name shows no sign of the rare form: "isolated thrombocytopenia"."""
        if row not in self.headings and words < set(words_of(self.vocabulary.concept(row).name)):
            return None
        names = *self._names[row], words_of(self.vocabulary.concept(row).name)
        signs = {word[:4] for own in names for word in own}
        for above in sorted(self.vocabulary.ancestor_rows(row) & self.headings):
            for own in self._names[above] if row not in self.headings else ():
                if words > set(own) and signs.isdisjoint(word[:4] for word in words - set(own)):
                    return above
        return row

    def _is_coordination(self, name: str) -> bool:
        """Of listed names, which the linker reads by itself."""
        items = readings(name) if is_spelt_out(name) else []
        known = [any(words_of(form) in self.claims for form in item) for item in items]
        return bool(known) and all(known)


def _as_cancer(words: set[str]) -> set[str]:
    return words if words.isdisjoint(_CANCERS) else words.difference(_CANCERS) | {"cancer"}


def _roots(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word[: max(6, len(word) - 4)] for word in words if word not in VAGUE)
