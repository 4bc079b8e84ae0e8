"""All that a linker has learned."""

from collections.abc import Iterable
from dataclasses import dataclass

from rnnner.concepts.vocabulary import Vocabulary
from rnnner.linking.known import Known
from rnnner.linking.ranker import Weights
from rnnner.linking.search.glossary import Glossary
from rnnner.linking.search.index import Index
from rnnner.linking.senses import Senses


@dataclass(frozen=True, eq=False)
class LinkerModel:
    """Its labels are the vocabulary's rows, and after them the `sets`."""

    vocabulary: Vocabulary
    sets: list[list[int]]  # concepts that one name stood for together, as in "hemorrhagic cystitis"
    known: Known
    index: Index
    glossary: Glossary
    by_name: Weights  # the ranker of a name's candidates
    senses: Senses  # their labels are always the bundled concepts'
    by_context: Weights  # the ranker of a short form's senses
    ncbi: Known  # the NCBI corpus's names, for `medic`; a label is a row of `ncbi_ids`
    ncbi_ids: list[str]

    def rows(self, labels: Iterable[int]) -> tuple[int, ...]:
        """The concepts of these labels, each once."""
        single = len(self.vocabulary)
        rows = (row for k in labels for row in ([k] if k < single else self.sets[k - single]))
        return tuple(dict.fromkeys(rows))
