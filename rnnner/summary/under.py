"""The stage that keeps the documents on some diseases or their subtypes."""

from collections.abc import Iterable

from rnnner.concepts.vocabulary import Vocabulary
from rnnner.summary.findings import concepts_of, is_counted, is_disease, lineage
from rnnner.text.document import Document


def keep_under(vocabulary: Vocabulary, ids: Iterable[str], batch: list[Document]) -> list[Document]:
    """A negated mention, or one among the exclusion criteria, keeps no document."""
    wanted = frozenset(ids)

    def is_on_one(document: Document) -> bool:
        counted = (m for m in document.mentions if is_counted(m) and is_disease(m))
        found = {id for mention in counted for id in concepts_of(mention)}
        return any(lineage(vocabulary, id) & wanted for id in found)

    return list(filter(is_on_one, batch))
