"""The named corpora: `ncbi:train`, `bc5cdr-disease:test`, or a bare name for every split."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

from rnnner import formats
from rnnner.datasets.fetch import fetch
from rnnner.errors import RnnnerError
from rnnner.text.document import Document, Mention
from rnnner.text.schemes import chunks

SPLITS = ("train", "dev", "test")

_NCBI_2012_RECORDS = {"train": (0, 593), "test": (593, 693), "dev": (693, 793)}
_DISEASE_TYPES = "Disease", "DiseaseOrPhenotypicFeature"
_PAPER_TYPES = {
    "Dis": "Disease",
    "SD": "SpecificDisease",
    "DC": "DiseaseClass",
    "M": "Modifier",
    "CM": "CompositeMention",
}


class Corpus(NamedTuple):
    description: str
    files: dict[str, tuple[str, ...]]  # by split
    reader: Callable[..., Iterator[Document]]  # (split, *local paths)


def read_corpus(name: str) -> Iterator[Document]:
    """The documents of `corpus` or `corpus:split`. Files are fetched before this returns."""
    corpus, splits = parse_name(name)
    paths = {split: [fetch(file) for file in corpus.files[split]] for split in splits}
    return (document for split in splits for document in corpus.reader(split, *paths[split]))


def parse_name(name: str) -> tuple[Corpus, tuple[str, ...]]:
    corpus, colon, split = name.partition(":")
    if corpus not in CORPORA:
        raise RnnnerError(f"{name}: no such file or dataset; corpora: {', '.join(CORPORA)}")
    if colon and split not in SPLITS:
        raise RnnnerError(f"{name}: no such split; choose from {', '.join(SPLITS)}")
    return CORPORA[corpus], (split,) if colon else SPLITS


def _pubtator(split: str, path: Path) -> Iterator[Document]:
    return formats.read(path, "pubtator")


def _diseases_only(split: str, path: Path) -> Iterator[Document]:
    for document in _pubtator(split, path):  # relations name other kinds of thing, so they go too
        diseases = tuple(
            replace(m, type="Disease") for m in document.mentions if m.type in _DISEASE_TYPES
        )
        yield replace(document, mentions=diseases, relations=())


def _ncbi_2012(split: str, path: Path) -> Iterator[Document]:
    """Despite its name, the one file holds all three splits."""
    return islice(formats.read(path, "ncbi-inline"), *_NCBI_2012_RECORDS[split])


def _tokenised(split: str, words: Path, tags: Path) -> Iterator[Document]:
    """A sentence a line, in two parallel files."""
    for number, (sentence, labels) in enumerate(zip(_rows(words), _rows(tags), strict=True), 1):
        text = " ".join(sentence)
        starts = accumulate((len(word) + 1 for word in sentence), initial=0)
        spans = tuple((start, start + len(word)) for start, word in zip(starts, sentence))
        mentions = []
        for first, last, label in chunks(labels):
            start, end = spans[first][0], spans[last - 1][1]
            mentions.append(Mention(start, end, text[start:end], _PAPER_TYPES[label]))
        yield Document(f"{split}-{number}", text, tuple(mentions), tokens=(spans,) if spans else ())


def _rows(path: Path) -> list[list[str]]:
    # Split as bytes, on ASCII space only: three tokens hold a no-break space.
    return [[field.decode() for field in line.split()] for line in path.read_bytes().splitlines()]


def _by_split(*patterns: str, spelt: tuple[str, ...] = SPLITS) -> dict[str, tuple[str, ...]]:
    return {split: tuple(p.format(word) for p in patterns) for split, word in zip(SPLITS, spelt)}


_BC5CDR_FILES = _by_split(
    "bc5cdr/CDR_{}Set.PubTator.txt", spelt=("Training", "Development", "Test")
)
_BIORED_FILES = _by_split("biored/{}.PubTator", spelt=("Train", "Dev", "Test"))
CORPORA = {
    "ncbi": Corpus(
        "NCBI disease corpus, PubTator release of 2014",
        _by_split("ncbi-2014/NCBI{}set_corpus.txt", spelt=("train", "develop", "test")),
        _pubtator,
    ),
    "ncbi-2012": Corpus(
        "NCBI disease corpus, the release both papers describe",
        _by_split("ncbi-2012/NCBI_corpus_training.txt"),
        _ncbi_2012,
    ),
    "bc5cdr": Corpus("BioCreative V CDR: diseases and chemicals", _BC5CDR_FILES, _pubtator),
    "bc5cdr-disease": Corpus("BioCreative V CDR: diseases only", _BC5CDR_FILES, _diseases_only),
    "biored": Corpus("BioRED: diseases, genes, chemicals and more", _BIORED_FILES, _pubtator),
    "biored-disease": Corpus("BioRED: diseases only", _BIORED_FILES, _diseases_only),
    "paper-a": Corpus(
        "Sahu & Anand's tokenised sentences, task A: one type",
        _by_split("sahu-anand/binary_data/{}_words.txt", "sahu-anand/binary_data/{}_tags.txt"),
        _tokenised,
    ),
    "paper-b": Corpus(
        "Sahu & Anand's tokenised sentences, task B: four types",
        _by_split("sahu-anand/class_data/{}_words.txt", "sahu-anand/class_data/{}_tags.txt"),
        _tokenised,
    ),
}
