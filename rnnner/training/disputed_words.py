"""Teaching a trained model a few corrections, so that it forgets little else.

Moving the whole network toward twenty documents changes how it reads every text. So the network
barely moves, and the lesson goes into the vectors of the words that the model had wrong.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from rnnner.features.encoded import UNKNOWN
from rnnner.features.vocabulary import KnownWords
from rnnner.model.archive import rounded_to_bytes
from rnnner.model.model import Model, assemble
from rnnner.model.network import WORD_TABLE
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document

_DISPUTED_SHARE = 0.5  # of a word's uses
# Word vectors come commonest first. The model has met the first words in thousands of sentences,
# so one document among many does not change its view of them.
_COMMON_WORDS, _FEWEST_DOCUMENTS = 3000, 3


class DisputedWords:
    """The words whose tags `model` mostly gets wrong. `self.model` has a vector for each."""

    def __init__(self, model: Model, documents: Sequence[Document], tokens: Analysis) -> None:
        disputed = _disputed(model, documents, tokens)
        self.model = _with_words(model, sorted(w for w in disputed if w not in model.vocabulary))
        self.rows = np.array([False, *(word in disputed for word in self.model.vocabulary.words)])
        table = self.model.weights[WORD_TABLE]
        self._in_bytes = np.array_equal(table[self.rows], rounded_to_bytes(table[self.rows]))

    def keep_small(self) -> None:
        """Round the changed vectors, if that lets the model file keep a byte for each number."""
        if self._in_bytes:
            table = self.model.weights[WORD_TABLE]
            table[self.rows] = rounded_to_bytes(table[self.rows])


def _disputed(model: Model, documents: Sequence[Document], tokens: Analysis) -> set[str]:
    words = [tokens.lowered[form] for form in tokens.words]
    wrong_uses, wrong_documents = Counter[str](), Counter[str]()
    found = model.mentions(documents, tokens, model.encode(tokens))
    for document, origin, mentions in zip(documents, tokens.origins, found):
        ours = {(m.start, m.end, m.type) for m in mentions}
        theirs = {(m.start, m.end, m.type) for m in document.mentions}
        spans = (tokens.starts.searchsorted([origin + a, origin + b]) for a, b, _ in ours ^ theirs)
        wrong = [words[t] for t in {t for first, end in spans for t in range(first, end)}]
        wrong_uses.update(wrong)
        wrong_documents.update(set(wrong))
    uses, common = Counter(words), set(model.vocabulary.words[:_COMMON_WORDS])
    fewest = min(_FEWEST_DOCUMENTS, len(documents) / 5)
    return {
        word
        for word, count in wrong_uses.items()
        if count >= _DISPUTED_SHARE * uses[word]
        and (word not in common or wrong_documents[word] >= fewest)
    }


def _with_words(model: Model, new: list[str]) -> Model:
    """The new words start as the unknown word, which is how the model read them."""
    old, weights = model.vocabulary, model.weights
    table = weights[WORD_TABLE]
    weights[WORD_TABLE] = np.vstack([table, table[[UNKNOWN] * len(new)]])
    vocabulary = KnownWords([*old.words, *new], old.chars, old.lexicon, old.genres)
    return assemble(model.config, vocabulary, model.tags.types, weights)
