"""A step: add to skip-gram vectors what spelling and the lexicons say about each word."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from experiments.models.data import FILES, disease_names, documents
from experiments.models.subwords import SHORTEST, unit_rows, with_subwords
from rnnner.features.lexicon import match_key
from rnnner.formats.vectors import Vectors, read_vectors, write_vectors

_WORD = re.compile(r"[a-z0-9]+")


def enrich(output: str, vectors: str, corpora: Sequence[str], counts: bool) -> dict[str, Any]:
    """The long words of the lexicons and of `corpora` get vectors too."""
    given, names = read_vectors(FILES / vectors), disease_names()
    texts = [*names, *(document.text for document in documents(*corpora))]
    seen = {word for text in texts for word in _WORD.findall(text.lower())}
    new = sorted(w for w in seen - set(given.words) if w.isalpha() and len(w) >= SHORTEST)
    words, matrix = with_subwords(given, new)
    if counts:  # twice over, so that dropout seldom hides one
        columns = np.tile(name_counts(words, names), 2)
        matrix = np.hstack([unit_rows(matrix - matrix.mean(axis=0)), columns])
    write_vectors(Vectors(words, matrix.astype(np.float32)), FILES / output, binary=True)
    return {"words": len(words), "new": len(new)}


def name_counts(words: Sequence[str], names: Iterable[str]) -> np.ndarray:
    """[words, 5]: how often each is in a name, ends one and starts one; if it is one, or in one."""
    inside, last, first, whole = (Counter[str | None]() for _ in range(4))
    for name in {name.lower() for name in names}:
        keys = [key for key in map(match_key, _WORD.findall(name)) if key]
        inside.update(set(keys))
        if len(keys) == 1:
            whole[keys[0]] = 1
        elif keys and "," not in name:  # "Cancer, Breast" is in no natural order
            first[keys[0]] += 1
            last[keys[-1]] += 1
    rows = np.array([[c[k] for c in (inside, last, first, whole)] for k in map(match_key, words)])
    logs = np.minimum(np.log1p(rows[:, :3]), 4)
    return np.column_stack([logs, 3 * rows[:, 3], 2 * (rows[:, 0] > 0)])
