"""The annotation page, which holds each document as JSONL spells it."""

from collections.abc import Iterable
from typing import TextIO

from rnnner.formats import jsonl
from rnnner.pages.annotation import page
from rnnner.text.document import Document


def write(documents: Iterable[Document], stream: TextIO) -> None:
    page.write(map(jsonl.record, documents), stream)
