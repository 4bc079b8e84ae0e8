"""Tagging, correcting, linking and marking assertions are all stages, run one after another."""

from collections.abc import Callable, Iterable
from typing import Any

from rnnner.text.document import Document

# From a batch of documents to the same documents, in order, with other or richer mentions;
# a filter drops some. A stage pickles, threads may share it, and a document's result does not
# depend on its batch.
Stage = Callable[[list[Document]], list[Document]]


class Batch(list[Document]):
    """Documents on their way through the stages, with the reading that the stages share."""

    analysis: Any = None  # set by `analysis_of`, when a stage first asks

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def run_batch(stages: Iterable[Stage], documents: list[Document]) -> list[Document]:
    """The documents after every stage. Their text is analysed once."""
    batch = documents if isinstance(documents, Batch) else Batch(documents)
    for stage in stages if documents else ():
        results = Batch(stage(batch))
        if len(results) == len(batch):
            results.analysis = batch.analysis
        batch = results
    return list(batch)
