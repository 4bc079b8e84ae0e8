"""What the recipes read: corpora, earlier steps' files, and unlabelled text."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rnnner.datasets.catalogue import files_of
from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.text.document import Document

FILES = Path(__file__).parents[1] / "runs" / "models"

# BC5CDR's development set is as large as its training set, so most of it is trained on.
_PARTS = {
    "bc5cdr-disease:dev-400": slice(400),
    "bc5cdr-disease:dev-100": slice(400, None),
}
_RUN = 10  # words in a row that show two texts to be one
_WORD = re.compile(r"[a-z0-9]+")


def documents(*names: str) -> list[Document]:
    found: list[Document] = []
    for name in names:
        if name in _PARTS:
            found += list(read(name.rpartition("-")[0]))[_PARTS[name]]
        else:
            found += read(FILES / name if name.endswith(".jsonl") else name)
    return found


def text_files() -> list[Path]:
    return [fetch(file) for file in files_of("text")]


def lines(files: Iterable[Path]) -> Iterator[Document]:
    for file in files:
        yield from read(file, "text", one_per_line=True)


def word_runs(text: str) -> Iterator[tuple[str, ...]]:
    words = _WORD.findall(text.lower())
    return zip(*(words[k:] for k in range(_RUN)))
