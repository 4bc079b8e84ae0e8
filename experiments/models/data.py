"""What the recipes read: corpora, earlier steps' files, and unlabelled text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from experiments import wider
from rnnner.datasets.catalogue import files_of
from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.text.document import Document

FILES = Path(__file__).parents[1] / "runs" / "models"
WORD = re.compile(r"[a-z0-9]+")

_RUN = 10  # words in a row that show two texts to be one


def documents(*names: str) -> list[Document]:
    """Datasets, steps' files, and the parts of corpora that `_PARTS` names."""
    found: list[Document] = []
    for name in names:
        if name in _PARTS:
            found += _PARTS[name]()
        else:
            found += read(FILES / name if name.endswith(".jsonl") else name)
    return found


@cache
def _ids(*names: str) -> frozenset[str]:
    return frozenset(document.id for document in documents(*names))


def _without(name: str, *others: str) -> list[Document]:
    return [document for document in documents(name) if document.id not in _ids(*others)]


def _bc8() -> list[Document]:
    def diseases(document: Document) -> Document:
        kept = (m for m in document.mentions if m.type == "DiseaseOrPhenotypicFeature")
        return replace(document, mentions=tuple(replace(m, type="Disease") for m in kept))

    return list(map(diseases, read(fetch("bc8/dev.pubtator"))))


_OLDER = "ncbi", "bc5cdr-disease"
_OLDER_TRAINING = [f"{corpus}:{split}" for corpus in _OLDER for split in ("train", "dev")]
_PARTS: dict[str, Callable[[], list[Document]]] = {
    # NCBI's own development set is too small to choose on, so a quarter of training joins it.
    "ncbi:held": lambda: documents("ncbi:train")[::4] + documents("ncbi:dev"),
    "ncbi:kept": lambda: _without("ncbi:train", "ncbi:held"),
    # BioRED relabelled some abstracts of the older corpora, their test sets included.
    "biored:own-train": lambda: _without("biored-disease:train", *_OLDER),
    "biored:own-dev": lambda: _without("biored-disease:dev", *_OLDER),
    "biored:unseen-test": lambda: _without("biored-disease:test", *_OLDER_TRAINING),
    "bc8:dev": _bc8,
} | {
    f"{name}:{part}": partial(wider.documents, name, part)
    for name in wider.SETS
    for part in ("kept", "held")
}


def text_files() -> list[Path]:
    return [fetch(file) for name in ("text", "text-recent", "text-more") for file in files_of(name)]


def lines(files: Iterable[Path]) -> Iterator[Document]:
    for file in files:
        yield from read(file, "text", one_per_line=True)


def word_runs(text: str) -> Iterator[tuple[str, ...]]:
    words = WORD.findall(text.lower())
    return zip(*(words[k:] for k in range(_RUN)))
