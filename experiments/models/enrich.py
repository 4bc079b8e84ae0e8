"""A step: add to skip-gram vectors what spelling and the lexicons say about each word."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from experiments.models.data import FILES, WORD, documents
from experiments.models.names import SYMBOL, Names, name_key
from experiments.models.subwords import SHORTEST, unit_rows, with_subwords
from rnnner.features.lexicon import match_key
from rnnner.formats.vectors import Vectors, read_vectors, write_vectors


def enrich(output: str, vectors: str, lexicon: str, corpora: Sequence[str]) -> dict[str, Any]:
    """The long words of the lexicon and of `corpora` get vectors too."""
    given, names = read_vectors(FILES / vectors), Names.read(lexicon)
    texts = [*names.all, *(document.text for document in documents(*corpora))]
    seen = {word for text in texts for word in WORD.findall(text.lower())}
    new = sorted(w for w in seen - set(given.words) if w.isalpha() and len(w) >= SHORTEST)
    words, matrix = with_subwords(given, new)
    counts = name_counts(words, names.all), definition_counts(words, names.defined)
    matrix = np.hstack([unit_rows(matrix - matrix.mean(axis=0)), *counts])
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


def definition_counts(words: Sequence[str], defined: Mapping[str, Sequence[int]]) -> np.ndarray:
    """[words, 2]: how often each is defined as a short form of a disease, and of something else."""
    counts: dict[str, np.ndarray] = {}
    for short, (as_disease, total) in defined.items():
        if SYMBOL.fullmatch(short):
            counts[short.lower()] = counts.get(short.lower(), 0) + np.array(
                [as_disease, total - as_disease]
            )
    return np.minimum(np.log1p([counts.get(word, np.zeros(2)) for word in words]), 4)
