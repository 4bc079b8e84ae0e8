"""Folds for cross-validation."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rnnner.errors import RnnnerError
from rnnner.scoring.pairing import squeezed
from rnnner.text.document import Document


class Fold(NamedTuple):
    train: list[Document]
    test: list[Document]


def split_folds(documents: Iterable[Document], k: int, seed: int) -> list[Fold]:
    """`k` folds of near-equal size. Each document is tested once, and never beside its copy."""
    documents = list(documents)
    groups = copies(documents)
    if not 2 <= k <= len(groups):
        raise RnnnerError(f"cannot split {len(groups)} distinct documents into {k} folds")
    random.Random(seed).shuffle(groups)
    held_out: list[set[int]] = [set() for _ in range(k)]
    for group in sorted(groups, key=len, reverse=True):
        min(held_out, key=len).update(group)
    return [
        Fold(
            [document for i, document in enumerate(documents) if i not in test],
            [documents[i] for i in sorted(test)],
        )
        for test in held_out
    ]


def copies(documents: Sequence[Document]) -> list[list[int]]:
    """Indices, grouped where documents share an id or, spacing aside, a text."""
    parent = list(range(len(documents)))  # union-find

    def root(i: int) -> int:
        while parent[i] != i:
            parent[i] = i = parent[parent[i]]
        return i

    first_with: dict[tuple[str, str], int] = {}
    for i, document in enumerate(documents):
        for key in (("id", document.id), ("text", squeezed(document.text))):
            parent[root(i)] = root(first_with.setdefault(key, i))
    groups: dict[int, list[int]] = {}
    for i in range(len(documents)):
        groups.setdefault(root(i), []).append(i)
    return list(groups.values())
