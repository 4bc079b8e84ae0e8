"""A word's spelling as hashed pieces: each run of a few letters in " word "."""

from collections.abc import Sequence

import numpy as np

from rnnner.linking.encoder import Bags
from rnnner.linking.ragged import owners_of, starts_of

Array = np.ndarray
PIECES = 1 << 15
_WHOLE_WORD = 0.6  # its weight beside its pieces, whose weights' squares sum to 1


def pieces_of(words: Sequence[str], letters: int) -> tuple[Array, Array]:
    """Each word's start, and the pieces. Short words, being mostly acronyms, have none."""
    padded = [f" {word} " if len(word) > 3 else " " * (letters - 1) for word in words]
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), "<u4").astype(np.int64)
    starts = starts_of([len(word) - letters + 1 for word in padded])
    at = np.arange(starts[-1]) + (letters - 1) * owners_of(starts)
    hashes = np.sum([codes[at + k] << (7 * k) for k in range(letters)], axis=0)
    return starts, (hashes * 2654435761 >> 16 & PIECES - 1).astype(np.int32)  # Knuth's mixing


def bags_of(words: Sequence[str], hashes: Array) -> Bags:
    """What a word's vector sums: a row for the whole word, and one for each four letters."""
    starts, pieces = pieces_of(words, 4)
    sizes = np.diff(starts)
    weights = np.repeat(np.maximum(sizes, 1) ** -0.5, sizes)
    return Bags(
        starts_of(sizes + 1),
        np.insert(pieces, starts[:-1], hashes % PIECES),
        np.insert(weights, starts[:-1], np.where(sizes, _WHOLE_WORD, 1)).astype(np.float32),
    )
