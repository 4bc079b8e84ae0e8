"""Finding one concept by its name, its id or its code. The linker is loaded only for a name."""

from functools import cache, cached_property
from typing import TYPE_CHECKING

from rnnner.concepts.codes import parse_code
from rnnner.concepts.ids import is_id
from rnnner.concepts.vocabulary import Concept, Vocabulary, bundled_vocabulary
from rnnner.errors import RnnnerError
from rnnner.linking.files import VocabularyName, vocabulary_path

if TYPE_CHECKING:
    from rnnner.linking.linker import Linker

_SURE, _SUGGESTIONS = 0.85, 3  # the least score of a name that is not known


def load_vocabulary(vocabulary: VocabularyName | None = None) -> Vocabulary:
    """The bundled concepts, or those of `medic`, an OBO file or a table."""
    if vocabulary is None:
        return bundled_vocabulary()
    from rnnner.concepts.reading import read_terms

    return Vocabulary.of(read_terms(vocabulary_path(vocabulary)))


def find_concept(query: str, vocabulary: VocabularyName | None = None) -> Concept | None:
    """The concept of a name, an id or a code. None if nothing fits, or if it names several."""
    return _lookup(vocabulary).find(query)


def require_concept(query: str, vocabulary: VocabularyName | None = None) -> Concept:
    """As `find_concept`, but a name in doubt is an error that gives the nearest concepts."""
    return _lookup(vocabulary).require(query)


class Lookup:
    def __init__(self, vocabulary: VocabularyName | None = None) -> None:
        self._name, self.vocabulary = vocabulary, load_vocabulary(vocabulary)

    @cached_property
    def linker(self) -> "Linker":
        from rnnner.linking.linker import load_linker

        return load_linker(self._name)

    def find(self, query: str) -> Concept | None:
        if not isinstance(query, str):
            raise RnnnerError(f"give a name, an id or a code as text, not {type(query).__name__}")
        if (concept := self.vocabulary.find(query)) or _is_identifier(query):
            return concept
        row = self.vocabulary.row(self.linker.concept_of(query) or "")
        return None if row is None else self.vocabulary.concept(row, query)

    def require(self, query: str) -> Concept:
        if concept := self.vocabulary.find(query):
            return concept
        self.check_is_name(query)
        concept, nearest = self.find(query), self.linker.candidates(query)
        if concept and (nearest[0].score >= _SURE or self.linker.wordings.known([query])[0]):
            return concept
        concepts = list(dict.fromkeys(c for near in nearest for c in near.concepts))[:_SUGGESTIONS]
        hint = "; ".join(f"{concept.name} ({concept.id})" for concept in concepts)
        raise RnnnerError(f"no concept is called {query!r}" + (hint and f"; the nearest: {hint}"))

    def check_is_name(self, query: str) -> None:
        if _is_identifier(query):
            raise RnnnerError(f"{query!r}: no concept has this id or code")


def _is_identifier(query: str) -> bool:
    return is_id(query) or parse_code(query) is not None


_bundled_lookup = cache(Lookup)


def _lookup(vocabulary: VocabularyName | None) -> Lookup:
    """A user's file may change between calls, so it is read each time."""
    return _bundled_lookup() if vocabulary is None else Lookup(vocabulary)
