"""Cut a stream of documents into batches that are large enough for array code to pay."""

from collections.abc import Iterable, Iterator

from rnnner.text.document import Document

# Work on each distinct word falls with more text, but twice this much takes 40 MB more memory.
BATCH_CHARACTERS = 500_000
BATCH_DOCUMENTS = 10_000


def batches(
    documents: Iterable[Document], characters: int = BATCH_CHARACTERS
) -> Iterator[list[Document]]:
    """`characters` can make the batches smaller than usual."""
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size >= characters or is_full(len(batch), size):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def is_full(documents: int, characters: int) -> bool:
    return characters >= BATCH_CHARACTERS or documents >= BATCH_DOCUMENTS
