"""A signal is answered from inside a long kernel, before it has finished its work."""

import signal

import numpy as np
import pytest

from rnnner.model.tags import TagSet
from rnnner.nn import CRF, Recurrent, lstm
from rnnner.nn.layers.recurrent import _time_loops
from rnnner.nn.packing import time_major
from rnnner.nn.tuned.lattice import _loss, _viterbi
from rnnner.nn.tuned.products import multiply, multiply_transposed

UNWRITTEN = -7
pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")


def assert_interrupted(kernel, out, *arguments):
    """Signals every millisecond of work, and raises once the kernel has written to `out`."""

    def handler(*_):
        if (out[0] != UNWRITTEN).any():
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            raise KeyboardInterrupt

    out[:] = UNWRITTEN
    previous = signal.signal(signal.SIGVTALRM, handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
            kernel(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert (out[len(out) // 2] == UNWRITTEN).all()


def test_the_crf_with_many_types():
    tags, T = TagSet([f"T{n}" for n in range(100)], "bioes"), 20_000
    crf = CRF(401, tags.rules, np.float32)
    z, offsets = crf.checked(np.zeros((T, 401)), np.arange(0, T + 1, 20))
    space = crf.lattice.workspace(crf.A.value, offsets)
    paths, log_z, tags = np.zeros(T, np.int64), np.empty(T // 20), np.empty(z.shape)
    assert_interrupted(_loss, log_z, log_z, tags, np.zeros((401, 401)), z, offsets, paths, space)
    assert_interrupted(_viterbi, paths, paths, z, offsets, space)


def test_the_time_loop():
    layer, N = Recurrent(lstm, 1, 256, np.random.default_rng(0), np.float32), 12_000
    out, xU = np.empty((N, 2, 256), np.float32), np.zeros((N, 2, 1024), np.float32)
    weights = (layer.W[0].value,) * 2, (layer.initial[0].value,) * 2
    scratch = np.empty((1, 512), np.float32), np.empty((1, 1024), np.float32)
    tapes = np.empty((N, 2, 512), np.float32), np.empty((N, 2, 1280), np.float32)
    forward_in_time, _ = _time_loops(layer.cell.forward, layer.cell.backward)
    arguments = out, *tapes, *scratch, xU, *weights, *time_major([0, N], N)
    assert_interrupted(forward_in_time, out, *arguments)


@pytest.mark.parametrize("product", [multiply, multiply_transposed])
def test_a_product(product):
    out, x, W = (np.ones((rows, 1000), np.float32) for rows in (4000, 4000, 1000))
    assert_interrupted(product, out, out, x, W, None)
