"""Word vectors by name or by path."""

import os

import numpy as np

from rnnner.datasets.catalogue import VECTORS
from rnnner.datasets.fetch import fetch
from rnnner.errors import RnnnerError
from rnnner.formats.vectors import Vectors, read_vectors


def load_vectors(name_or_path: str | os.PathLike[str]) -> Vectors:
    """Read a file, or Sahu & Anand's vectors by name.

    `paper` is their 25-d skip-gram and 25-d CBOW side by side; `paper-50d` their 50-d skip-gram.
    """
    if not isinstance(name_or_path, str) or name_or_path not in VECTORS:
        return read_vectors(os.fspath(name_or_path))
    vocabulary, *paths = map(fetch, VECTORS[name_or_path])
    words = [line.decode() for line in vocabulary.read_bytes().splitlines()]
    matrices = [np.loadtxt(path, np.float32, ndmin=2) for path in paths]
    for path, matrix in zip(paths, matrices):
        if len(matrix) != len(words):
            raise RnnnerError(f"{path}: {len(matrix)} rows for {len(words)} words in {vocabulary}")
    return Vectors(words, np.hstack(matrices))
