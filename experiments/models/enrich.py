"""A step: add to skip-gram vectors what spelling and the lexicons say about each word."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from experiments.models.data import FILES, WORD, documents
from experiments.models.names import name_key, read_names
from experiments.models.subwords import SHORTEST, unit_rows, with_subwords
from rnnner.features.lexicon import match_key
from rnnner.formats.vectors import Vectors, read_vectors, write_vectors


def enrich(output: str, vectors: str, lexicon: str, corpora: Sequence[str]) -> dict[str, Any]:
    """The long words of the lexicon and of `corpora` get vectors too."""
    given, names = read_vectors(FILES / vectors), read_names(lexicon)
    texts = [*names, *(document.text for document in documents(*corpora))]
    seen = {word for text in texts for word in WORD.findall(text.lower())}
    new = sorted(w for w in seen - set(given.words) if w.isalpha() and len(w) >= SHORTEST)
    words, matrix = with_subwords(given, new)
    matrix = np.hstack([unit_rows(matrix - matrix.mean(axis=0)), name_counts(words, names)])
    write_vectors(Vectors(words, matrix.astype(np.float32)), FILES / output, binary=True)
    return {"words": len(words), "new": len(new)}


def name_counts(words: Sequence[str], names: Iterable[str]) -> np.ndarray:
    """[words, 5]: how often each is in a name, ends one and starts one; if it is one, or in one."""
    inside, last, first, whole = (Counter[str | None]() for _ in range(4))
    for name in {name.lower() for name in names}:
        keys = name_key(name)
        inside.update(set(keys))
        if len(keys) == 1:
            whole[keys[0]] = 1
        elif keys and "," not in name:  # "Cancer, Breast" is in no natural order
            first[keys[0]] += 1
            last[keys[-1]] += 1
    rows = np.array([[c[k] for c in (inside, last, first, whole)] for k in map(match_key, words)])
    logs = np.minimum(np.log1p(rows[:, :3]), 4)
    return np.column_stack([logs, 3 * rows[:, 3], 2 * (rows[:, 0] > 0)])
