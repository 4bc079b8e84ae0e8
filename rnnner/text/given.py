"""Check the Documents that a caller gives to `write`, `evaluate` or `train`."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from numbers import Integral
from typing import Any

from rnnner.errors import RnnnerError
from rnnner.text.document import Document, Mention


def given_documents(values: Any, taker: str, needs_ids: bool = False) -> Iterator[Document]:
    """Lazily. An id that is a whole number, as pandas gives it, becomes a string."""
    is_path = isinstance(values, str | bytes | os.PathLike)
    if is_path or not isinstance(values, Iterable):
        advice = "; for a file use rnnner.read" if is_path else ""
        kind = type(values).__name__
        raise RnnnerError(f"{taker} takes an iterable of Document, not {kind}{advice}")
    return (_checked(value, taker, needs_ids) for value in values)


def _checked(document: Any, taker: str, needs_ids: bool) -> Document:
    if not isinstance(document, Document):
        kind = type(document).__name__
        raise RnnnerError(f"{taker} takes an iterable of Document, not of {kind}")
    id: Any = document.id
    if not isinstance(id, str):
        if isinstance(id, Integral) or (isinstance(id, float) and id.is_integer()):
            document = replace(document, id=str(int(id)))
        elif needs_ids:
            raise RnnnerError(f"a document's id must be a string or a whole number, not {id!r:.40}")
    if not isinstance(document.text, str):
        kind = type(document.text).__name__
        raise RnnnerError(f"the text of document {document.id!r} must be a string, not {kind}")
    mentions: Any = document.mentions
    if not isinstance(mentions, tuple | list) or not all(isinstance(m, Mention) for m in mentions):
        raise RnnnerError(f"the mentions of document {document.id!r} must be a tuple of Mention")
    return document
