"""Learning vectors in which the names of one concept lie close, after BioSyn (Sung et al. 2020).

    y[n] = Σ weight × E[piece]                     over the pieces of name n's words
    e[n] = y[n] / |y[n]|
    S[i, j] = SHARPNESS × e[i] · e[B + j]          names i and B + i are synonyms
    loss = -Σ_i log softmax(S[i])[i]               the batch's other concepts are the rivals

`docs/course/ranker.md` derives the gradient.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.parameter import Parameter
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
SHARPNESS = 12.0


class Bags(NamedTuple):
    """2B names, each a weighted bag of rows of E."""

    starts: Array
    pieces: Array
    weights: Array


class Encoder:
    def __init__(self, E: Array, dtype: Any) -> None:
        self.parameters = {"E": Parameter(E, dtype)}

    def forward(self, bags: Bags, concepts: Array) -> tuple[float, Callable[[float], None]]:
        """The summed loss of B pairs of names, of these B concepts."""
        E, B = self.parameters["E"], len(concepts)
        e, lengths = np.zeros((2 * B, E.value.shape[1]), E.value.dtype), np.empty(2 * B)
        _encode(E.value, bags, e, lengths)
        dS = SHARPNESS * e[:B] @ e[B:].T
        loss = _contrast(dS, concepts)

        def backward(dloss: float) -> None:
            de = dloss * SHARPNESS * np.vstack([dS @ e[B:], dS.T @ e[:B]])
            dE = np.zeros_like(E.value)
            _encode_backward(bags, e, lengths, de, dE)
            E.grad = dE

        return loss, backward


@kernel
def _encode(E: Array, bags: Bags, e: Array, lengths: Array) -> None:
    starts, pieces, weights = bags
    for n in range(len(e)):
        for at in range(starts[n], starts[n + 1]):
            piece, weight = pieces[at], weights[at]
            for j in range(E.shape[1]):
                e[n, j] += weight * E[piece, j]
        squares = 0.0
        for j in range(E.shape[1]):
            squares += e[n, j] * e[n, j]
        lengths[n] = math.sqrt(squares)
        for j in range(E.shape[1]):
            e[n, j] /= lengths[n]


@kernel
def _contrast(S: Array, concepts: Array) -> float:
    """The loss. S becomes its gradient: the softmax, less 1 on the diagonal."""
    loss = 0.0
    for i in range(len(S)):
        right, total = S[i, i], 0.0
        for j in range(len(S)):
            is_rival = concepts[j] != concepts[i]
            S[i, j] = math.exp(S[i, j]) if is_rival or j == i else 0
            total += S[i, j]
        for j in range(len(S)):
            S[i, j] /= total
        S[i, i] -= 1
        loss += math.log(total) - right
    return loss


@kernel
def _encode_backward(bags: Bags, e: Array, lengths: Array, de: Array, dE: Array) -> None:
    """dy = (de - e (e · de)) / |y|: a change along e only changes the length, which is lost."""
    starts, pieces, weights = bags
    for n in range(len(e)):
        along = 0.0
        for j in range(e.shape[1]):
            along += e[n, j] * de[n, j]
        for j in range(e.shape[1]):
            de[n, j] = (de[n, j] - along * e[n, j]) / lengths[n]
        for at in range(starts[n], starts[n + 1]):
            piece, weight = pieces[at], weights[at]
            for j in range(e.shape[1]):
                dE[piece, j] += weight * de[n, j]
