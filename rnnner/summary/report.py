"""Choose what the page shows, within a fixed size: the most wanted first, while there is room."""

from collections.abc import Iterable
from itertools import chain, islice

from rnnner.pages.summary.page import SummaryPage
from rnnner.summary.counts import Counts, Disease, Example, Pair
from rnnner.summary.duplicates import may_be_pmid
from rnnner.summary.notes import Reading, notes

# The size of the page's data at which each part stops. With its code the page stays under 5 MB.
DISEASES_UNTIL = 1_000_000
PAPERS_UNTIL = 3_700_000
WORDINGS_UNTIL = 4_100_000
PARTNERS_UNTIL = 4_300_000
EXAMPLES_UNTIL = 4_600_000
_EVERY_EXAMPLE_UNTIL = 3_000_000  # bytes before compression
_MAPPED = 16  # diseases in the map
_LISTED = 50  # pairs in each ranking
_PARTNERS = 8  # of one disease
_QUOTED_PARTNERS = 300  # the commonest diseases, whose partners are sure of an example
_EXAMPLES = {"affirmed": 3, "uncertain": 1, "negated": 1, "excluded": 1}  # of one disease
_LONGEST = 200  # characters of a name or an id


def report(counts: Counts, reading: Reading) -> str:
    """The page. `counts` must have been made for one."""
    chosen = _Selection(counts)
    has_all_diseases = chosen.add_diseases()
    diseases = sorted(disease for disease in chosen.diseases.values() if not disease.is_group)
    mapped = list(islice((d for d in diseases if d.concept and d.documents > 1), _MAPPED))
    commonest = chosen.add_pairs(counts.common_pairs(_LISTED))
    associated = chosen.add_pairs(counts.associated_pairs(_LISTED))
    in_map = chosen.add_pairs(counts.pairs_up_to(mapped[-1]) if mapped else ())
    has_all_papers = chosen.add_papers()
    has_all_wordings = chosen.add_wordings(diseases)
    if not has_all_papers:  # from which the page would work out every pair itself
        chosen.add_partners(diseases)
    chosen.add_examples_of(diseases, [*commonest, *associated, *in_map])
    head = {
        "totals": counts.totals,
        "isPartial": counts.is_partial,
        "sources": [_cut(source) for source in reading.sources[:3]],
        "moreSources": len(reading.sources[3:]),
        "years": counts.years,
        "mapped": [disease.rank for disease in mapped],
        "commonest": list(map(_ranks, commonest)),
        "associated": list(map(_ranks, associated)),
        "hasAll": {
            "diseases": has_all_diseases,
            "papers": has_all_papers,
            "wordings": has_all_wordings,
        },
        "notes": [note[:1000] for note in notes(counts, reading)],
    }
    chosen.page.add("head", head)
    return chosen.page.finished()


class _Selection:
    """What the page has so far. An `add_` that may run out of room says whether all went in."""

    def __init__(self, counts: Counts) -> None:
        self._counts, self.page = counts, SummaryPage()
        self.diseases: dict[int, Disease] = {}  # by rank
        self._papers: set[int] = set()
        self._pairs: set[tuple[int, int]] = set()
        self._examples: set[tuple[int, int]] = set()

    def add_diseases(self) -> bool:
        for disease in self._counts.diseases():
            if self.page.size > DISEASES_UNTIL:
                return False
            for own in disease, *self._counts.ancestors(disease):
                self._add_disease(own)
        return True

    def add_pairs(self, pairs: Iterable[Pair]) -> list[Pair]:
        """Returns those whose diseases are listed."""
        listed = [pair for pair in pairs if all(rank in self.diseases for rank in _ranks(pair))]
        for pair in listed:
            if _ranks(pair) not in self._pairs:
                self._pairs.add(_ranks(pair))
                self.page.add("pair", *_ranks(pair), pair.documents, pair.association)
        return listed

    def add_papers(self) -> bool:
        for number in range(1, self._counts.documents + 1):
            if self.page.size > PAPERS_UNTIL:
                return False
            if self._counts.diseases_in(number):
                self._add_paper(number)
        return True

    def add_wordings(self, diseases: list[Disease]) -> bool:
        """Each disease's commonest come before any disease's rarest."""
        for first, last in (0, 10), (10, 100), (100, 100_000):
            for disease in diseases:
                wordings = list(self._counts.wordings(disease, last).items())[first:]
                for at in range(0, len(wordings), 100):
                    if self.page.size > WORDINGS_UNTIL:
                        return False
                    some = [(_cut(text), mentions) for text, mentions in wordings[at : at + 100]]
                    self.page.add("wordings", disease.rank, some)
        return True

    def add_partners(self, diseases: list[Disease]) -> None:
        for disease in diseases:
            if self.page.size > PARTNERS_UNTIL:
                return
            self.add_pairs(self._counts.pairs_of(disease, _PARTNERS))
            self.page.add("partnered", disease.rank)

    def add_examples_of(self, diseases: list[Disease], pairs: list[Pair]) -> None:
        counts = self._counts
        partners = (p for d in diseases[:_QUOTED_PARTNERS] for p in counts.pairs_of(d, _PARTNERS))
        for example in chain.from_iterable(
            chain(
                (counts.shared_examples(pair, 2) for pair in pairs[: 2 * _LISTED]),
                (counts.examples_of(d, *wanted) for d in diseases for wanted in _EXAMPLES.items()),
                (counts.shared_examples(pair, 1) for pair in chain(pairs, partners)),
            )
        ):
            if self.page.size > EXAMPLES_UNTIL:
                return
            self._add_example(example)
        for example in counts.examples():
            if self.page.plain_size > _EVERY_EXAMPLE_UNTIL:
                return
            self._add_example(example)

    def _add_disease(self, disease: Disease) -> None:
        if disease.rank in self.diseases:
            return
        self.diseases[disease.rank], counts = disease, self._counts
        ancestors, concept = counts.ancestors(disease), counts.concept_of(disease)
        parents = {parent.id for parent in concept.parents} if concept else set()
        if concept and concept.id != disease.key:  # it stands under its own main id
            parents = {concept.id}
        years, all_years = counts.years_of(disease), counts.years_of(disease, with_subtypes=True)
        self.page.add(
            "disease",
            disease.rank,
            disease.concept and _cut(disease.concept),
            _cut(disease.name),
            [disease.documents, disease.main_documents, years],
            [
                disease.documents_with_subtypes,
                disease.main_documents_with_subtypes,
                None if all_years == years else all_years,
            ],
            [
                disease.mentions,
                disease.uncertain_documents,
                disease.negated_documents,
                disease.excluded_documents,
            ],
            [ancestor.rank for ancestor in ancestors if ancestor.key in parents],
            [ancestor.rank for ancestor in ancestors],
            counts.codes(disease),
        )

    def _add_paper(self, number: int) -> None:
        if number in self._papers:
            return
        self._papers.add(number)
        paper = self._counts.paper(number)
        id = _cut(str(paper.id))
        pmid = paper.pmid or (id if may_be_pmid(id) and id != str(number) else None)
        found = [own for own in self._counts.diseases_in(number) if own[0] in self.diseases]
        self.page.add(
            "paper",
            number,
            id,
            paper.year,
            pmid and _cut(pmid),
            paper.doi and _cut(paper.doi),
            paper.headline,
            [(rank, mentions) for rank, mentions, _ in found],
            next((rank for rank, _, is_main in found if is_main), None),
        )

    def _add_example(self, example: Example) -> None:
        key = example.paper, example.disease
        if key not in self._examples and example.disease in self.diseases:
            self._examples.add(key)
            self._add_paper(example.paper)
            self.page.add("example", *example._replace(mention=_cut(example.mention)))


def _ranks(pair: Pair) -> tuple[int, int]:
    return pair.first.rank, pair.second.rank


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
