"""The user's own vocabulary: reading its file, and listing its names for the index."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rnnner.concepts.names import Stems, words_of
from rnnner.concepts.reading import read_terms
from rnnner.concepts.term import Term
from rnnner.concepts.vocabulary import Vocabulary
from rnnner.linking.files import VocabularyName, vocabulary_path
from rnnner.linking.index import LABEL_FACTS, NAME_FACTS
from rnnner.linking.labels import Labels

_PREFERRED = [int(fact in ("preferred", "listed")) for fact in NAME_FACTS]
_LISTED = [int(fact == "listed") for fact in NAME_FACTS]


class Listing(NamedTuple):
    """A vocabulary, ready to be indexed."""

    labels: Labels
    names: dict[tuple[int, Stems], list[int]]  # (label, words) to its NAME_FACTS
    facts: np.ndarray  # [labels, LABEL_FACTS]
    parents: list[list[int]]


def read_vocabulary(vocabulary: VocabularyName) -> list[Term]:
    return read_terms(vocabulary_path(vocabulary))


def listing_of(terms: Sequence[Term]) -> Listing:
    """A loose synonym counts only if it is no term's exact name."""
    names = {(k, words_of(name)): _LISTED for k, term in enumerate(terms) for name in term.synonyms}
    names |= {(k, words_of(term.name)): _PREFERRED for k, term in enumerate(terms)}
    exact = {words for _, words in names}
    loose = ((k, words_of(name)) for k, term in enumerate(terms) for name in term.loose_synonyms)
    names |= {entry: _LISTED for entry in loose if entry[1] not in exact}
    row_of = {term.ids[0]: k for k, term in enumerate(terms)}
    parents = [[row_of[id] for id in term.parents if id in row_of] for term in terms]
    facts = np.zeros((len(terms), len(LABEL_FACTS)), np.uint8)
    return Listing(Labels(Vocabulary.of(terms), []), names, facts, parents)
