"""A batch's mentions as a list for each field, which crosses between processes much faster."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import islice
from operator import attrgetter
from typing import Any

from rnnner.text.document import Document, Mention
from rnnner.text.unfrozen import new_mention, with_mentions

_FIELDS = [field.name for field in fields(Mention)]


class MentionColumns:
    """Iterates as the documents that it was made from."""

    def __init__(self, batch: list[Document]) -> None:
        mentions = [mention for document in batch for mention in document.mentions]
        self._documents = [with_mentions(document, ()) for document in batch]
        self._counts = [len(document.mentions) for document in batch]
        self._columns: list[list[Any]] = [list(map(attrgetter(f), mentions)) for f in _FIELDS]

    def __iter__(self) -> Iterator[Document]:
        remaining = map(new_mention, *self._columns)
        return map(with_mentions, self._documents, (islice(remaining, n) for n in self._counts))
