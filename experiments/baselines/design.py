"""The design matrix X [tokens, features], kept as a product of two sparse matrices.

A token has a few atoms: its word, its lexicon tag, the characters beside it, and the same for
each neighbour in the window. An atom has many features, the same wherever it stands. So

    X = atoms @ features,    atoms [tokens, A],    features [A, F]

and X W = atoms @ (features @ W) sums a word's features once, not once for each occurrence.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from experiments.baselines.lexicon import Lexicon
from experiments.baselines.word_features import word_features
from rnnner.text.document import Span

WINDOW = (-2, -1, 0, 1, 2)

Sentence = tuple[str, Sequence[Span]]  # the document's text, and the tokens' places in it


@dataclass(frozen=True)
class Design:
    atoms: sparse.csr_array
    features: sparse.csr_array
    offsets: np.ndarray  # sentence s is rows offsets[s] : offsets[s + 1]

    @property
    def width(self) -> int:
        return self.features.shape[1]

    def dot(self, weights: np.ndarray) -> np.ndarray:
        """X W"""
        return self.atoms @ (self.features @ weights)

    def transposed_dot(self, values: np.ndarray) -> np.ndarray:
        """Xᵀ V"""
        return self.features.T @ (self.atoms.T @ values)

    def rows(self, sentences: Iterable[int]) -> np.ndarray:
        return np.concatenate([np.arange(*self.offsets[s : s + 2]) for s in sentences])

    def take(self, sentences: Sequence[int]) -> "Design":
        offsets = np.cumsum([0, *np.diff(self.offsets)[list(sentences)]])
        return Design(self.atoms[self.rows(sentences)], self.features, offsets)

    def counts(self) -> np.ndarray:
        """How many tokens have each feature."""
        return self.transposed_dot(np.ones(self.offsets[-1]))

    def keep(self, columns: np.ndarray) -> "Design":
        return Design(self.atoms, self.features[:, columns], self.offsets)


def extract(sentences: Sequence[Sentence], lexicon: Lexicon) -> Design:
    offsets = np.cumsum([0, *(len(spans) for _, spans in sentences)])
    atoms, names = _indicators(
        token for sentence in sentences for token in _atoms(*sentence, lexicon)
    )
    features, _ = _indicators(
        word_features(name[5:]) if name.startswith("word=") else [name] for name in names
    )
    return Design(
        sparse.hstack([_neighbours(offsets, step) @ atoms for step in WINDOW], format="csr"),
        sparse.block_diag([features] * len(WINDOW), format="csr"),
        offsets,
    )


def _atoms(text: str, spans: Sequence[Span], lexicon: Lexicon) -> list[list[str]]:
    words = [text[start:end] for start, end in spans]
    atoms = [[f"word={word}", f"lexicon={tag}"] for word, tag in zip(words, lexicon.tags(words))]
    for i in range(1, len(spans)):
        if spans[i - 1][1] == spans[i][0]:
            atoms[i - 1].append(f"right={text[spans[i][0]]}")
            atoms[i].append(f"left={text[spans[i][0] - 1]}")
    return atoms


def _indicators(rows: Iterable[list[str]]) -> tuple[sparse.csr_array, list[str]]:
    """A 0/1 matrix with a column for each distinct name, and the names."""
    columns: dict[str, int] = {}
    indices: list[int] = []
    ends = [0]
    for row in rows:
        indices += [columns.setdefault(name, len(columns)) for name in row]
        ends.append(len(indices))
    return sparse.csr_array((np.ones(len(indices)), indices, ends)), list(columns)


def _neighbours(offsets: np.ndarray, step: int) -> sparse.csr_array:
    """Row i picks token i + step, if the same sentence has it."""
    lengths = np.diff(offsets)
    rows = np.arange(offsets[-1])
    starts, ends = np.repeat(offsets[:-1], lengths), np.repeat(offsets[1:], lengths)
    inside = rows[(starts <= rows + step) & (rows + step < ends)]
    return sparse.csr_array((np.ones(len(inside)), (inside, inside + step)), (len(rows), len(rows)))
