"""Common words that look alike and mean different things: "carotid" and "parotid".

The search would take one for a misspelling of the other. The tagger's word vectors, which were
learned from plain text, tell them from kin such as "cough" and "coughing".
"""

import re
from functools import cache
from os.path import commonprefix

import numpy as np
from scipy.sparse import csr_array

from rnnner.concepts.names import stems_of, word_hash
from rnnner.linking.search.glossary import pair_keys
from rnnner.linking.search.related import LEAST_DICE
from rnnner.linking.search.vectors import PIECES, pieces_of
from rnnner.model.archive import read_model
from rnnner.model.bundle import DEFAULT_MODEL, model_path
from rnnner.model.network import WORD_TABLE

Array = np.ndarray
_COMMONEST = 45_000  # words; the vectors of the rest come more from their spelling
_FROM_TEXT = 100  # dimensions; the others are counts
_PREFIX = re.compile(r"^(post|pre|re|peri|micro|macro|multi)(?=.{6})")
_ROOT = 4  # letters
_KIN, _KIN_BY_ROOT = 0.72, 0.45  # cosines


def false_friends(listed: Array) -> Array:
    """The sorted `pair_keys` of these words' hashes and those of the words that only look alike."""
    first, second = _pairs()
    return np.unique(pair_keys(first, second)[np.isin(first, listed)])


@cache
def _pairs() -> tuple[Array, Array]:
    """Their hashes, each way round."""
    vectors = _vectors()
    words, matrix = list(vectors), np.array(list(vectors.values()))
    starts, pieces = pieces_of(words, 3)
    spelt = csr_array((np.ones(len(pieces), np.float32), pieces, starts), (len(words), PIECES))
    shared, sizes = (spelt @ spelt.T).tocoo(), np.diff(starts)
    a, b = shared.row, shared.col
    is_alike = 2 * shared.data >= LEAST_DICE * (sizes[a] + sizes[b])
    a, b = a[is_alike], b[is_alike]
    roots = [_PREFIX.sub("", word) for word in words]
    has_root = [len(commonprefix([roots[i], roots[j]])) >= _ROOT for i, j in zip(a, b)]
    is_false = (matrix[a] * matrix[b]).sum(axis=1) < np.where(has_root, _KIN_BY_ROOT, _KIN)
    hashes = np.array(list(map(word_hash, words)))
    return hashes[a[is_false]], hashes[b[is_false]]


def _vectors() -> dict[str, Array]:
    """For each stem, the vector of its commonest form, at length 1."""
    model = read_model(model_path(DEFAULT_MODEL))
    matrix = model.weights[WORD_TABLE][1 : 1 + _COMMONEST, :_FROM_TEXT]
    pairs = zip(model.vocabulary.words, matrix / np.linalg.norm(matrix, axis=1, keepdims=True))
    forms = [(form, row) for form, row in pairs if form.isalpha() and len(form) > 3]
    return {stem: row for form, row in reversed(forms) for stem in stems_of(form)[:1]}
