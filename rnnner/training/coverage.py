"""How many of the training words have a vector. The others all read as one unknown word."""

import logging

import numpy as np

from rnnner.features.encoded import UNKNOWN
from rnnner.model.model import Model
from rnnner.model.network import WORD_TABLE
from rnnner.scoring.metrics import percent
from rnnner.text.analysis import Analysis

_LEAST_COVERAGE = 50  # % of the words in mentions


def coverage(model: Model, tokens: Analysis, gold: np.ndarray) -> tuple[float, float]:
    """The percentage of all uses of words, and of those in mentions. A word has a letter."""
    table, words = model.weights[WORD_TABLE], model.vocabulary.words
    # A word that the vectors lack may have a row to learn in, which starts as the unknown word's.
    has_vector = (table != table[UNKNOWN]).any(axis=1)[1:].tolist()
    known = {word for word, has in zip(words, has_vector) if has}
    is_word = np.array([any(map(str.isalpha, form)) for form in tokens.lowered])[tokens.words]
    is_known = np.array([form in known for form in tokens.lowered])[tokens.words]
    everywhere, in_mentions = is_known[is_word], is_known[is_word & (gold > 0)]
    return percent(everywhere.sum(), len(everywhere)), percent(in_mentions.sum(), len(in_mentions))


def report_coverage(model: Model, tokens: Analysis, gold: np.ndarray) -> None:
    everywhere, in_mentions = coverage(model, tokens, gold)
    is_low = in_mentions < _LEAST_COVERAGE
    logging.getLogger("rnnner").log(
        logging.WARNING if is_low else logging.INFO,
        "the word vectors cover %.1f%% of the training words, and %.1f%% of those in mentions%s",
        *(everywhere, in_mentions, "; `rnnner embed` learns vectors for your field" * int(is_low)),
    )
