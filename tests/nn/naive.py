"""Slow, obvious twins of the kernels."""

from itertools import product

import numpy as np
from scipy.special import expit, logsumexp


def path_scores(z, A):
    paths = list(product(range(len(A)), repeat=len(z)))
    scores = [
        sum(z[t, j] for t, j in enumerate(path)) + sum(A[i, j] for i, j in zip(path, path[1:]))
        for path in paths
    ]
    return paths, np.array(scores)


def path_probabilities(z, A):
    paths, scores = path_scores(z, A)
    return paths, np.exp(scores - logsumexp(scores))


def ruled(z, A, rules):
    if rules is None:
        return z, A
    z = z.copy()
    z[0] += rules.first
    z[-1] += rules.last
    return z, A + rules.next


def viterbi(z, A):
    delta, came_from = z[0], []
    for row in z[1:]:
        came_from.append((delta[:, None] + A).argmax(axis=0))
        delta = row + (delta[:, None] + A).max(axis=0)
    path = [delta.argmax()]
    for sources in came_from[::-1]:
        path.append(sources[path[-1]])
    return path[::-1]


def marginals(z, A):
    alpha, beta = z.copy(), np.zeros(z.shape)
    for t in range(1, len(z)):
        alpha[t] += logsumexp(alpha[t - 1, :, None] + A, axis=0)
        beta[-1 - t] = logsumexp(A + z[-t] + beta[-t], axis=1)
    log_z = logsumexp(alpha[-1])
    pairs = np.exp(alpha[:-1, :, None] + A + (z + beta)[1:, None] - log_z).sum(axis=0)
    return log_z, np.exp(alpha + beta - log_z), pairs


def rnn(xU, hW, h):
    return [np.tanh(xU[0] + hW[0])]


def gru(xU, hW, h):
    z, r = expit(xU[:2] + hW[:2])
    return [z * np.tanh(xU[2] + hW[2] * r) + (1 - z) * h]


def lstm(xU, hW, h, c):
    i, f, o = expit(xU[:3] + hW[:3])
    c = c * f + np.tanh(xU[3] + hW[3]) * i
    return [np.tanh(c) * o, c]


def one_direction(step, x, U, b, W, initial):
    H = len(W)
    state, out = initial.reshape(-1, H), []
    for row in x:
        state = step((row @ U + b).reshape(-1, H), (state[0] @ W).reshape(-1, H), *state)
        out.append(state[0])
    return np.array(out)


def bidirectional(step, x, weights):
    U, b = np.hsplit(weights["U"], 2), np.hsplit(weights["b"], 2)
    left = one_direction(step, x, U[0], b[0], weights["W_left"], weights["initial_left"])
    right = one_direction(step, x[::-1], U[1], b[1], weights["W_right"], weights["initial_right"])
    return np.hstack([left, right[::-1]])


def window(x, weights):
    before, after = weights["pad"]
    padded = np.vstack([before, before, x, after, after])
    q = np.array([padded[t : t + 5].ravel() for t in range(len(x))])
    return np.tanh(q @ weights["U"] + weights["b"])


def char_cnn(word, weights):
    vectors = weights["M"][[0, *word, 1]]
    filters = np.vstack(np.hsplit(weights["W"], 3))
    windows = np.array([vectors[m : m + 3].ravel() for m in range(len(word))])
    return (windows @ filters + weights["b"]).max(axis=0)
