"""Tag one stream of documents, in this process or in several, with the same result."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from rnnner.errors import RnnnerError
from rnnner.files import file_digest
from rnnner.jobs.workers import Workers
from rnnner.model.bundle import BUNDLED_MODELS, model_path
from rnnner.text.batching import batches
from rnnner.text.document import Document

if TYPE_CHECKING:
    from rnnner.model.tagger import Tagger


@dataclass(frozen=True)
class Tagging:
    """What to tag with. Only the model's name travels: each process loads it once."""

    model: str
    digest: str  # of the model's file, so that all workers are known to use the same one
    min_score: float

    @classmethod
    def of(cls, model: str, min_score: float = 0.0) -> "Tagging":
        path = model_path(model)
        name = model if model in BUNDLED_MODELS else str(path.absolute())
        return cls(name, file_digest(path), min_score)

    def __call__(self, batch: list[Document]) -> list[Document]:
        return list(_load(self.model, self.digest).tag_documents(batch, self.min_score))


def tag_stream(
    documents: Iterable[Document], tagging: Tagging, workers: Workers | None = None
) -> Iterator[Document]:
    """The tagged documents in order, with at most two batches a worker in memory."""
    if workers is None:
        for batch in batches(documents):
            yield from tagging(batch)
        return
    pending: deque[Future[list[Document]]] = deque()
    for batch in batches(documents):
        pending.append(workers.submit(tagging, batch))
        while pending and (len(pending) >= 2 * workers.count or pending[0].done()):
            yield from pending.popleft().result()
    while pending:
        yield from pending.popleft().result()


@lru_cache(maxsize=2)
def _load(model: str, digest: str) -> "Tagger":
    from rnnner.model.tagger import load  # a parent that only reads and writes never needs Numba

    tagger = load(model)
    if file_digest(model_path(model)) != digest:
        raise RnnnerError(f"{model}: the model is not the file that the run began with")
    return tagger
