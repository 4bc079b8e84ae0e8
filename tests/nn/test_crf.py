import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp

from rnnner.model.decoding import scored_spans
from rnnner.model.tags import TagSet
from rnnner.nn import CRF, SoftmaxLoss
from rnnner.nn.tuned.transitions import legal_runs
from rnnner.text.schemes import chunks
from tests.nn import naive

OFFSETS = np.array([0, 5, 6, 8])


@pytest.fixture(params=[1, 300, 1e6, "forbidden"])
def scores(request):
    rng = np.random.default_rng(0)
    z, A = rng.normal(size=(8, 3)), rng.normal(size=(3, 3))
    if request.param == "forbidden":
        A[0, 2] = A[1, 1] = z[0, 2] = z[3, 0] = -np.inf
        return z, A
    return request.param * z, request.param * A


@pytest.fixture(params=[False, True], ids=["plain", "fast"])
def fast(request):
    return request.param


@pytest.mark.parametrize("scheme", ["bio", "bioes"])
def test_the_plain_recursions_and_their_fast_twins_agree(scheme):
    rng, tags = np.random.default_rng(0), TagSet(["X", "Y", "Z"], scheme)
    K, offsets = len(tags.names), [0, 1, 40, 47]
    A, z = rng.normal(size=(K, K)), 3 * rng.normal(size=(47, K))
    results = []
    for layer in CRF(A, tags.rules), CRF(A, tags.rules, fast=True):
        path = layer.viterbi(z, offsets)
        loss, backward = layer.forward(-z, offsets, path)
        results.append([type(layer.lattice), path, loss, backward(), layer.A.grad])
    assert results[0].pop(0) is not results[1].pop(0)
    for plain, twin in zip(*results):
        assert_allclose(plain, twin, rtol=1e-9, atol=1e-11)


def test_the_softmax_is_a_crf_without_transitions(scores):
    z, gold = scores[0], [1, 1, 0, 2, 1, 0, 0, 2]
    (loss, backward), (expected, crf_backward) = (
        layer.forward(z, OFFSETS, gold) for layer in (SoftmaxLoss(), CRF(3))
    )
    assert loss == pytest.approx(expected)
    assert_allclose(backward(), crf_backward(), atol=1e-8)
    assert SoftmaxLoss().viterbi(z, OFFSETS).tolist() == CRF(3).viterbi(z, OFFSETS).tolist()


def test_sums_match_enumeration(fast, scores):
    z, A = scores
    log_z, marginals, pairs = [], np.zeros(z.shape), np.zeros(A.shape)
    for start, end in zip(OFFSETS, OFFSETS[1:]):
        log_z.append(logsumexp(naive.path_scores(z[start:end], A)[1]))
        for path, p in zip(*naive.path_probabilities(z[start:end], A)):
            marginals[np.arange(start, end), path] += p
            for i, j in zip(path, path[1:]):
                pairs[i, j] += p
    for ours, expected in zip(CRF(A, fast=fast).marginals(z, OFFSETS), (log_z, marginals, pairs)):
        assert_allclose(ours, expected, rtol=1e-8, atol=1e-12)


def test_viterbi_matches_enumeration(fast, scores):
    z, A = scores
    tags, total = CRF(A, fast=fast).viterbi(z, OFFSETS), 0
    for start, end in zip(OFFSETS, OFFSETS[1:]):
        paths, path_scores = naive.path_scores(z[start:end], A)
        assert tuple(tags[start:end]) == paths[path_scores.argmax()]
        total += path_scores.max()
    loss, log_z = (
        CRF(A, fast=fast).forward(z, OFFSETS, tags)[0],
        CRF(A, fast=fast).marginals(z, OFFSETS).log_z,
    )
    assert log_z.sum() - loss == pytest.approx(total)


@pytest.mark.parametrize("scale", [1, 1e4])
def test_a_very_long_sentence_stays_finite(fast, scale):
    rng, T = np.random.default_rng(0), 5000
    layer = CRF(scale * rng.normal(size=(3, 3)), dtype=np.float32, fast=fast)
    z = (scale * rng.normal(size=(T, 3))).astype(np.float32)
    loss, backward = layer.forward(z, np.array([0, T]), rng.integers(3, size=T))
    assert 0 < loss < np.inf
    assert_allclose(backward(1.0).sum(axis=1), 0, atol=1e-4)
    assert layer.A.grad.sum() == pytest.approx(0, abs=0.1)


def test_a_nan_reaches_the_loss(fast):
    z = np.array([[0.0, 1.0], [np.nan, 0.0], [0.0, 0.0]])
    layer = CRF(np.zeros((2, 2)), fast=fast)
    assert np.isnan(layer.forward(z, np.array([0, 3]), np.array([1, 1, 1]))[0])


def test_a_tag_out_of_range_is_refused():
    with pytest.raises(IndexError):
        CRF(np.zeros((2, 2))).forward(np.zeros((1, 2)), np.array([0, 1]), np.array([2]))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("scheme", ["bio", "bioes"])
def test_a_spans_score_sums_every_path_that_marks_it(scheme, seed):
    rng, tags, offsets = np.random.default_rng(seed), TagSet(["X", "Y"], scheme), np.array([0, 4])
    K = len(tags.names)
    layer = CRF(rng.normal(size=(K, K)), tags.rules, fast=True)
    z = rng.normal(size=(4, K)) + np.outer([seed % 3 - 1, 4, 1, seed % 2 * 4 - 3], tags.kind >= 0)
    best = layer.viterbi(z, offsets)
    spans, scores = scored_spans(layer, z, offsets, tags)
    found = [(first, end, tags.types[kind]) for first, end, kind in spans.tolist()]
    assert found and found == chunks([tags.names[k] for k in best])
    paths, probabilities = naive.path_probabilities(*naive.ruled(z, layer.A.value, tags.rules))
    marked = [chunks([tags.names[k] for k in path]) for path in paths]
    expected = [sum(p for p, m in zip(probabilities, marked) if span in m) for span in found]
    assert_allclose(scores, expected, rtol=1e-9)


def test_bioes_allows_exactly_the_well_formed_paths(fast):
    tags, z = TagSet(["X"], "bioes"), np.zeros((3, 5))
    layer = CRF(np.zeros((5, 5)), tags.rules, fast=fast)
    paths = naive.path_scores(z, layer.A.value)[0]
    losses = [layer.forward(z, [0, 3], path)[0] for path in paths]
    allowed = {"".join(tags.names[k][0] for k in p) for p, s in zip(paths, losses) if s < np.inf}
    singles = {a + b + c for a in "OS" for b in "OS" for c in "OS"}
    assert allowed == singles | {"BEO", "BES", "OBE", "SBE", "BIE"}


@pytest.mark.parametrize(
    "scale", [0, 0.1, 3, 1000]
)  # all tie; few are passed over; most; underflow
@pytest.mark.parametrize("scheme", ["bio", "bioes"])
def test_many_types_give_what_the_dense_recurrences_give(scheme, scale):
    rng, tags = np.random.default_rng(0), TagSet([f"T{n}" for n in range(9)], scheme)
    K = len(tags.names)
    layer = CRF(min(scale, 1) * rng.normal(size=(K, K)), tags.rules, fast=True)
    z = scale * rng.normal(size=(30, K))
    ruled = naive.ruled(z, layer.A.value, tags.rules)
    assert layer.viterbi(z, [0, 30]).tolist() == naive.viterbi(*ruled)
    for ours, expected in zip(layer.marginals(z, [0, 30]), naive.marginals(*ruled)):
        assert_allclose(ours, expected, rtol=1e-8, atol=1e-12)


def test_a_step_visits_only_the_legal_transitions():
    legal = TagSet([f"T{n}" for n in range(50)], "bioes").rules.next == 0
    _, start, end, _ = legal_runs(legal)
    assert (end - start).sum() == legal.sum() == 101**2 + 4 * 50
