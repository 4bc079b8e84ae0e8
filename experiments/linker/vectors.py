"""Training the vectors of word pieces: first on the vocabulary, then on the corpora's names."""

import numpy as np
from scipy.sparse import csr_array

from rnnner.concepts.names import word_hash
from rnnner.linking.encoder import Bags, Encoder
from rnnner.linking.listing import Listing
from rnnner.linking.search.index import LABEL_FACTS
from rnnner.linking.search.ragged import ragged
from rnnner.linking.search.vectors import PIECES, bags_of
from rnnner.nn.optimisers.adagrad import Adagrad

Array = np.ndarray
SIZE, _PAIRS = 96, 512
_FIRST_STEPS, _LATER_STEPS = 1800, 150
_TO_A_PARENT = 0.15  # the share of pairs whose second name is a parent concept's


def from_vocabulary(vocabulary: Listing, rng: np.random.Generator) -> Array:
    """[PIECES, SIZE]. MeSH's descriptors, which the corpora mostly use, are drawn more often."""
    start = rng.normal(0, 0.1, (PIECES, SIZE))
    return _train(start, vocabulary, _FIRST_STEPS, 0.1, rng)


def tuned(vectors: Array, listing: Listing, rng: np.random.Generator) -> Array:
    """The vectors after some steps in which half the pairs hold a mention, in bytes."""
    vectors = _train(vectors, listing, _LATER_STEPS, 0.04, rng)
    return (vectors * (6 / vectors.std())).round().clip(-127, 127).astype(np.int8)


def _train(E: Array, listing: Listing, steps: int, rate: float, rng: np.random.Generator) -> Array:
    entries = sorted(entry for entry in listing.names if entry[1])
    labels = np.array([label for label, _ in entries])
    bags = _bags([words for _, words in entries])
    starts = np.searchsorted(labels, np.arange(len(listing.parents) + 1))
    sizes = np.diff(starts)
    parent_starts, parents = ragged([[k for k in own if sizes[k]] for own in listing.parents])
    parent_counts = np.diff(parent_starts)

    used = np.array([listing.names[e].uses > 0 for e in entries])
    in_use = np.bincount(labels, used, len(sizes))[labels] > 0
    is_descriptor = listing.facts[labels, LABEL_FACTS.index("descriptor")]
    chances = np.cumsum((1 + 2 * is_descriptor + 5 * in_use + 60 * used) * (sizes > 1)[labels])

    encoder = Encoder(E, np.float32)
    optimiser = Adagrad(encoder.parameters.values(), rate)
    for _ in range(steps):
        first = np.searchsorted(chances, rng.random(_PAIRS) * chances[-1])
        concepts = labels[first]
        second = (
            starts[concepts]
            + (first - starts[concepts] + rng.integers(1, sizes[concepts])) % sizes[concepts]
        )
        up = (rng.random(_PAIRS) < _TO_A_PARENT) & (parent_counts[concepts] > 0)
        above = parents[parent_starts[concepts[up]] + rng.integers(parent_counts[concepts[up]])]
        concepts[up], second[up] = above, starts[above] + rng.integers(sizes[above])
        batch = bags[np.concatenate([first, second])]
        encoder.forward(Bags(batch.indptr, batch.indices, batch.data), concepts)[1](1.0)
        optimiser.step()
    return np.array(encoder.parameters["E"].value)


def _bags(names: list[tuple[str, ...]]) -> csr_array:
    """[names, PIECES]: each name's weight for each piece."""
    rows: dict[str, int] = {}
    starts, words = ragged([[rows.setdefault(word, len(rows)) for word in own] for own in names])
    bags = bags_of(list(rows), np.array([word_hash(word) for word in rows]))
    by_word = csr_array((bags.weights, bags.pieces, bags.starts), (len(rows), PIECES))
    return csr_array((np.ones(len(words), np.float32), words, starts)) @ by_word
