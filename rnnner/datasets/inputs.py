"""Read whatever a user may name as an input."""

import logging
import os
import re
from collections.abc import Iterator
from typing import IO, Any

from rnnner import formats
from rnnner.datasets.corpora import CORPORA, SPLITS, read_corpus
from rnnner.text.document import Document

_LOOKS_NAMED = re.compile(r"[\w-]{2,}:\w*")  # two letters or more, so not a Windows drive


def read(
    source: str | os.PathLike[str] | IO[Any], format: str | None = None, **options: Any
) -> Iterator[Document]:
    """The documents of a dataset such as "ncbi:train", a file, a folder, "-" or an open file.

    `format` and `options` are those of `rnnner.formats.read`; a dataset needs neither.
    """
    if isinstance(source, str) and not is_path(source):
        _warn_if_also_a_path(source)
        return read_corpus(source)  # for a misspelt name, this says what the choices are
    return formats.read(source, format, **options)


def read_splits(source: str, **options: Any) -> list[tuple[str, Iterator[Document]]]:
    """A bare corpus name as its named splits; any other input as one."""
    if source not in CORPORA:
        return [(source, read(source, **options))]
    _warn_if_also_a_path(source)
    return [(f"{source}:{split}", read_corpus(f"{source}:{split}")) for split in SPLITS]


def is_dataset(name: str) -> bool:
    corpus, colon, split = name.partition(":")
    return corpus in CORPORA and (not colon or split in SPLITS)


def is_path(name: str) -> bool:
    """Whether it is neither a dataset's name nor an attempt at one."""
    return not is_dataset(name) and (os.path.exists(name) or not _LOOKS_NAMED.fullmatch(name))


def _warn_if_also_a_path(name: str) -> None:
    if os.path.exists(name):
        log = logging.getLogger("rnnner")
        log.warning("%s: reading the dataset; write ./%s for the path of that name", name, name)
