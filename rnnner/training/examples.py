"""Annotated documents as training examples, and the batches of an epoch."""

import logging
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from rnnner.features.encoded import UNKNOWN, Sentences, Words, reorder
from rnnner.features.genres import NO_GENRE
from rnnner.features.lexicon import OUTSIDE
from rnnner.features.vocabulary import GENRE, IN_LEXICON, OF_GENRE, PLACE
from rnnner.model.config import Config
from rnnner.model.tags import TagSet
from rnnner.scoring.metrics import only_types, without_types
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document
from rnnner.text.schemes import align, spell

Batch = tuple[Words, np.ndarray, np.ndarray]  # a row for each token, offsets, gold tags

_GENRE_DROPOUT = 0.15  # of sentences: text that is like no corpus must be tagged too
_POOL = 32  # batches whose sentences are sorted by length together
_GATHERED = 2048  # sentences, or batches if more, gathered from the corpus at a time


def wanted(documents: Iterable[Document], config: Config) -> list[Document]:
    """The documents with the mentions and types that the config asks to learn."""
    if config.types:
        documents = (only_types(document, config.types) for document in documents)
    return list(map(without_types, documents) if config.untyped else documents)


def gold_tags(
    documents: Sequence[Document], tokens: Analysis, tags: TagSet
) -> tuple[np.ndarray, np.ndarray]:
    """Each token's tag, and sentence offsets that cut no mention."""
    gold = np.zeros(len(tokens.starts), np.int64)
    cuts = tokens.document_offsets().tolist()
    misfits = 0
    for document, origin, first, end in zip(documents, tokens.origins, cuts, cuts[1:]):
        starts, ends = tokens.starts[first:end] - origin, tokens.ends[first:end] - origin
        chunks, count = align(document.mentions, list(zip(starts.tolist(), ends.tolist())))
        gold[first:end] = [tags.ids[tag] for tag in spell(chunks, end - first, tags.scheme)]
        misfits += count
    if misfits:
        logging.getLogger("rnnner").warning(
            "%d training mentions were widened to whole tokens, or dropped as overlaps", misfits
        )
    inner = tokens.offsets[1:-1]
    return gold, np.delete(
        tokens.offsets, 1 + tags.joins[gold[inner - 1], gold[inner]].nonzero()[0]
    )


def epoch_batches(
    sentences: Sentences, gold: np.ndarray, config: Config, rng: np.random.Generator
) -> Iterator[Batch]:
    """One shuffled pass over the sentences. Those in a batch are of like length."""
    size = config.batch_size
    order = rng.permutation(len(sentences.offsets) - 1)
    if size > 1:
        order = _by_length_within_pools(order, np.diff(sentences.offsets), size, rng)
    stride = size * max(1, _GATHERED // size)
    for start in range(0, len(order), stride):
        tokens, offsets = reorder(sentences.offsets, order[start : start + stride])
        words, tags = sentences.words.take(sentences.rows[tokens]), gold[tokens]
        if config.word_dropout:
            words.ids[rng.random(len(tokens)) < config.word_dropout, 0] = UNKNOWN
        if config.mark_size:
            hidden = rng.random(len(offsets) - 1) < _GENRE_DROPOUT
            words.marks[hidden.repeat(np.diff(offsets)), GENRE] = OF_GENRE + NO_GENRE
        if config.lexicon_dropout:
            hidden = rng.random(len(offsets) - 1) < config.lexicon_dropout
            words.marks[hidden.repeat(np.diff(offsets)), PLACE] = IN_LEXICON + OUTSIDE
        yield from _cut(words, offsets, tags, size)


def _cut(words: Words, offsets: np.ndarray, tags: np.ndarray, size: int) -> list[Batch]:
    """All the batches at once: between two updates, this code would have left the cache."""
    batches = []
    for first in range(0, len(offsets) - 1, size):
        own = offsets[first : first + size + 1]
        span = slice(own[0], own[-1])
        batches.append((words.take(span), own - own[0], tags[span]))
    return batches


def _by_length_within_pools(
    order: np.ndarray, lengths: np.ndarray, size: int, rng: np.random.Generator
) -> np.ndarray:
    whole = len(order) - len(order) % size
    pools = np.arange(whole) // (size * _POOL)
    rows = order[np.lexsort((lengths[order[:whole]], pools))].reshape(-1, size)
    return np.concatenate([rng.permutation(rows).ravel(), order[whole:]])
