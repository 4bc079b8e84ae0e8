"""Tagging, correcting, linking and marking assertions are all stages, run one after another."""

from collections.abc import Callable

from rnnner.text.document import Document

# From a batch of documents to the same documents, in order, with other or richer mentions.
# A stage pickles, threads may share it, and a document's result does not depend on its batch.
Stage = Callable[[list[Document]], list[Document]]
