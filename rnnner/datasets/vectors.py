"""Word vectors by name or by path."""

import os

import numpy as np

from rnnner.datasets.catalogue import PAPER_VECTORS
from rnnner.datasets.fetch import fetch
from rnnner.formats.vectors import Vectors, read_vectors


def load_vectors(name_or_path: str | os.PathLike[str]) -> Vectors:
    """Read a file, or `paper`: the authors' 25-d skip-gram and 25-d CBOW side by side."""
    if name_or_path != "paper":
        return read_vectors(os.fspath(name_or_path))
    vocabulary, *matrices = map(fetch, PAPER_VECTORS)
    words = [line.decode() for line in vocabulary.read_bytes().splitlines()]
    return Vectors(words, np.hstack([np.loadtxt(path, np.float32) for path in matrices]))
