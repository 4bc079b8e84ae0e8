"""What the recipes read: corpora, earlier steps' files, and unlabelled text."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rnnner.datasets.catalogue import LEXICONS, files_of
from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.datasets.lexicons import lexicon_names
from rnnner.text.document import Document

FILES = Path(__file__).parents[1] / "runs" / "models"

_RUN = 10  # words in a row that show two texts to be one
_WORD = re.compile(r"[a-z0-9]+")


def documents(*names: str) -> list[Document]:
    """Datasets, steps' files, and two parts of NCBI that are `kept` to train on and `held` out."""
    found: list[Document] = []
    for name in names:
        if name in ("ncbi:kept", "ncbi:held"):
            found += _ncbi_part(held=name == "ncbi:held")
        else:
            found += read(FILES / name if name.endswith(".jsonl") else name)
    return found


def _ncbi_part(held: bool) -> list[Document]:
    """NCBI's own development set is too small to choose on, so a quarter of training joins it."""
    training = list(read("ncbi:train"))
    out = [*training[::4], *read("ncbi:dev")]
    ids = {document.id for document in out}
    return out if held else [document for document in training if document.id not in ids]


def disease_names() -> list[str]:
    return [name for lexicon in LEXICONS for name in lexicon_names(lexicon)]


def text_files() -> list[Path]:
    return [fetch(file) for file in files_of("text")]


def lines(files: Iterable[Path]) -> Iterator[Document]:
    for file in files:
        yield from read(file, "text", one_per_line=True)


def word_runs(text: str) -> Iterator[tuple[str, ...]]:
    words = _WORD.findall(text.lower())
    return zip(*(words[k:] for k in range(_RUN)))
