"""A learned alternative to the rules: logistic regression on the words around a span.

It learns from BioScope whether a word lies in the scope of a negation. It does not learn doubt.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from experiments.assertion.corpora import scope_at
from rnnner.text.document import Document, Mention

_TOKEN = re.compile(r"\w+|[^\w\s]")
_STOPS = {".", ";", "but"}
_LEFT, _RIGHT, _L2 = 15, 5, 1.0


def _features(before: list[str], after: list[str]) -> Iterator[tuple[str, ...]]:
    """Each word up to a stop, with its side, its distance and whether a comma is between."""
    yield ("bias",)
    for side, words in ("left", before[: -_LEFT - 1 : -1]), ("right", after[:_RIGHT]):
        comma = ""
        for distance, word in enumerate(words):
            if word in _STOPS:
                break
            yield side, word, comma
            yield side, word, str(distance.bit_length())
            comma = word if word == "," else comma


class LearnedMarker:
    def __init__(self, sentences: Iterable[Document]) -> None:
        self._columns: dict[tuple[str, ...], int] = {}
        indices, starts, negated = [], [0], []
        for sentence in sentences:
            tokens = list(_TOKEN.finditer(sentence.text.lower()))
            words = [token[0] for token in tokens]
            for i, token in enumerate(tokens):
                for feature in _features(words[:i], words[i + 1 :]):
                    indices.append(self._columns.setdefault(feature, len(self._columns)))
                starts.append(len(indices))
                negated.append(scope_at(sentence, *token.span()) == "negated")
        x, y = csr_matrix((np.ones(len(indices)), indices, starts)), np.array(negated)

        def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
            z = x @ w
            value = np.logaddexp(0, z).sum() - z[y].sum() + _L2 * w @ w / 2
            return value, x.T @ (expit(z) - y) + _L2 * w

        start = np.zeros(x.shape[1])
        self._weights = minimize(
            loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}
        ).x

    def __call__(self, documents: list[Document]) -> list[Document]:
        return [
            replace(document, mentions=tuple(self._mark(document, m) for m in document.mentions))
            for document in documents
        ]

    def _mark(self, document: Document, mention: Mention) -> Mention:
        before = _TOKEN.findall(document.text[max(mention.start - 300, 0) : mention.start].lower())
        after = _TOKEN.findall(document.text[mention.end : mention.end + 100].lower())
        columns = [self._columns[f] for f in _features(before, after) if f in self._columns]
        negated = self._weights[columns].sum() > 0
        return replace(mention, assertion="negated" if negated else "affirmed")
