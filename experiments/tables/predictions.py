"""Predictions in a form that a stored run can hold."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rnnner.text.document import Document, Mention


def pack(documents: Iterable[Document]) -> list:
    return [[[m.start, m.end, m.type] for m in document.mentions] for document in documents]


def unpack(packed: Sequence, gold: Sequence[Document]) -> list[Document]:
    """The gold documents, with the packed mentions in place of their own."""
    return [
        replace(d, mentions=tuple(Mention(a, b, d.text[a:b], kind) for a, b, kind in mentions))
        for d, mentions in zip(gold, packed, strict=True)
    ]
