"""All that a linker has learned, and how it ranks a list of names."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rnnner.concepts.names import Stems, words_of
from rnnner.linking.candidates import candidates, queries_of
from rnnner.linking.context import shortlists
from rnnner.linking.features import describe
from rnnner.linking.glossary import Glossary
from rnnner.linking.index import MAX_WORDS, Index
from rnnner.linking.labels import Labels
from rnnner.linking.ranker import Choices, Weights, probabilities

MAX_NAME = 400  # characters; a longer mention is no name, and stays unlinked


@dataclass(frozen=True, eq=False)
class LinkerModel:
    labels: Labels
    index: Index
    glossary: Glossary
    by_name: Weights  # the ranker that sees a name alone
    by_context: Weights  # the one that then sees its document
    by_likeness: Weights  # the one that says which corpus a document is like
    sources: str  # the vocabularies and their versions

    def shortlists(self, names: Sequence[str]) -> np.ndarray:
        choices, labels = choices_for(
            [searchable(name) for name in names], self.index, self.glossary
        )
        return shortlists(choices, labels, probabilities(self.by_name, choices))


def searchable(name: str) -> Stems:
    words = words_of(name) if len(name) <= MAX_NAME else ()
    return words if len(words) <= MAX_WORDS else ()


def choices_for(
    names: Sequence[Stems], index: Index, glossary: Glossary
) -> tuple[Choices, np.ndarray]:
    """Each name's candidates, and their labels."""
    queries = queries_of(names, index, glossary)
    return describe(queries, candidates(queries, index), index)
