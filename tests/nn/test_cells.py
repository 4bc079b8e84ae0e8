"""A student's cell works, or gets one line that says where it is wrong."""

import importlib
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rnnner
from rnnner import RnnnerError
from rnnner.nn import CELLS, Recurrent, gradcheck, load_cell
from rnnner.nn.tuned.tagging import RecurrentReader
from tests.nn import naive

MINIMAL = """\
from rnnner.nn import sigmoid, tanh
GATES, STATES = 2, 1
def forward(xU, hW, prev):
    xU_f, xU_g = xU
    hW_f, hW_g = hW
    (h_prev,) = prev
    f = sigmoid(xU_f + hW_f)
    g = tanh(xU_g + hW_g * f)
    h = f * g + (1 - f) * h_prev
    return (h,), (f, g, hW_g)
def backward(dstate, prev, kept):
    (dh,), (h_prev,) = dstate, prev
    f, g, hW_g = kept
    da_g = dh * f * (1 - g * g)
    df = dh * (g - h_prev) + da_g * hW_g
    da_f = df * f * (1 - f)
    return (da_f, da_g), (da_f, da_g * f), (dh * (1 - f),)
"""
NATURAL = """\
import numpy as np
from rnnner.nn import exp, log, maximum, minimum, sqrt
GATES, STATES = 1, 1
def softplus(a):
    return log(1 + exp(a))
def activation(a):
    h = maximum(a, 0) + minimum(0.1 * a, 0.0) + softplus(a) + np.tanh(a) ** 2
    h += sqrt(1 + a**2) - abs(a) + 2**-a / 50
    return h / 4
def forward(xU, hW, prev):
    a = xU[0] + hW[0]
    return [activation(a)], [a, 1.0]
def backward(dstate, prev, kept):
    a, one = kept
    slope = (a > 0) + 0.1 * (a <= 0) + one / (1 + exp(-a)) + 2 * np.tanh(a) * (1 - np.tanh(a) ** 2)
    slope += a * (1 + a**2) ** -0.5 - a / abs(a) - np.log(2) * 2**-a / 50
    da = dstate[0] * slope / 4
    return (da,), (da,), (0.0,)
"""
X, OFFSETS = np.random.default_rng(0).normal(size=(6, 3)), np.array([0, 2, 6])


@pytest.fixture
def cell(tmp_path, monkeypatch):
    """Saves a cell's source, and imports or reloads it."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def load(source):
        (tmp_path / "my_cell.py").write_text(source)
        importlib.invalidate_caches()
        if "my_cell" in sys.modules:
            return importlib.reload(sys.modules["my_cell"])
        return importlib.import_module("my_cell")

    yield load
    sys.modules.pop("my_cell", None)


def layer(cell):
    return Recurrent(cell, 3, 9, np.random.default_rng(0))


def worst_error(cell):
    return max(gradcheck.check_layer(layer(cell), X, OFFSETS).values())


def test_powers_functions_comparisons_constants_and_helpers_mean_what_they_do_in_numpy(cell):
    natural = cell(NATURAL)
    ours = layer(natural)
    weights = {name: parameter.value for name, parameter in ours.parameters.items()}
    expected = naive.bidirectional(lambda xU, hW, h: natural.activation(xU + hW), X, weights)
    assert_allclose(ours.forward(X, [0, 6])[0], expected, atol=1e-12)
    assert worst_error(natural) < gradcheck.TOLERANCE


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("= 2, 1", "= 3, 1", "my_cell.py:4: .*too many values.*GATES is 3"),
        ("= 2, 1", "= 2, 2", "my_cell.py:6: .*STATES is 2"),
        ("= 2, 1", "= 2, 0", "my_cell.py: a cell needs STATES"),
        ("GATES", "GATE", "my_cell.py: a cell needs GATES"),
        ("def backward", "def back", "my_cell.py: a cell needs a function named backward"),
        ("(f, g, hW_g)", "(f, g)", "my_cell.py:13: .*backward.*forward keeps 2"),
        ("return (h,)", "return (h, h)", "my_cell.py:3: .*a state of length 2, not 1"),
        ("return (h,)", "return h", "my_cell.py:3: .*state as a tuple"),
        ("return (h,)", "return (None,)", "my_cell.py:3: .*not NoneType"),
        ("(da_f, da_g * f), ", "", "my_cell.py:11: .*3 tuples: dxU, dhW, dprev"),
        ("(da_f, da_g * f)", "(da_f,)", "my_cell.py:11: .*a dhW of length 1, not 2"),
        ("f * g +", "max(g, 0) +", "my_cell.py:9: .*write maximum"),
        ("f * g +", "(g if f > 0 else f) +", "my_cell.py:9: .*in place of `if`"),
        ("f * g +", "__import__('math').exp(g) +", "my_cell.py:9: .*take exp"),
        ("f * g +", "__import__('numpy').sum(g) +", "my_cell.py:9: .*sum cannot be compiled"),
        ("f * g +", "f @ g +", "my_cell.py:9: .*matmul cannot be compiled"),
        ("f * g +", "f * k +", "my_cell.py:9: .*name 'k' is not defined"),
    ],
)
def test_a_mistake_is_one_line_with_its_place(cell, old, new, words):
    with pytest.raises(RnnnerError, match=words) as raised:
        layer(cell(MINIMAL.replace(old, new)))
    assert "\n" not in str(raised.value)


def test_a_reloaded_cell_runs_its_new_equations(cell):
    wrong = cell(MINIMAL.replace(" + da_g * hW_g", ""))
    assert worst_error(wrong) > 1e-3
    assert cell(MINIMAL) is wrong
    assert worst_error(wrong) < gradcheck.TOLERANCE


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (None, "the cell 'mine' is not installed: No module named 'my_cell'"),
        ("\nGATES = (", r"my_cell.py:2: '\(' was never closed"),
        ("\n\nfrom rnnner.nn import relu", "my_cell.py:3: cannot import name 'relu'"),
        ("import no_such_library", "my_cell.py:1: No module named 'no_such_library'"),
    ],
)
def test_a_cell_that_cannot_be_imported_is_one_line(cell, tmp_path, monkeypatch, source, words):
    monkeypatch.setitem(CELLS, "mine", "my_cell")
    if source:
        (tmp_path / "my_cell.py").write_text(source)
    with pytest.raises(RnnnerError, match=words):
        load_cell("mine")


def test_what_a_cell_keeps_is_shown_even_if_it_gives_no_names(cell):
    reader = RecurrentReader(layer(cell(MINIMAL)))
    gates = reader.gates(reader.project(X), np.arange(6), OFFSETS)
    assert list(gates) == ["kept 0", "kept 1", "kept 2"]
    assert ((gates["kept 0"] > 0) & (gates["kept 0"] < 1)).all()


def test_a_model_whose_cell_is_missing_names_it(tmp_path):
    saved, path = Path(__file__).parents[1] / "model/saved/v1.rnnner", tmp_path / "m.rnnner"
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(path, "w") as copy:
        manifest = json.loads(source.read("model.json"))
        manifest["config"]["encoder"] = "minimal"
        copy.writestr("model.json", json.dumps(manifest))
    with pytest.raises(RnnnerError, match="cell 'minimal', which is not installed") as raised:
        rnnner.load(path)
    assert "damaged" not in str(raised.value)


def test_uncompiled_a_cell_is_first_called_on_a_real_step():
    """As a debugger would find it, with a norm to print and the time step a few frames up."""
    script = """
import inspect, types
import numpy as np
from rnnner import nn
def backward(dstate, prev, kept):
    t = next(f.frame.f_locals["t"] for f in inspect.stack() if "t" in f.frame.f_locals)
    print(t, np.linalg.norm(dstate[0]) > 0)
    return nn.lstm.backward(dstate, prev, kept)
def forward(xU, hW, prev):
    print(xU[0].shape)
    return nn.lstm.forward(xU, hW, prev)
cell = types.SimpleNamespace(GATES=4, STATES=2, forward=forward, backward=backward)
rng = np.random.default_rng(0)
out, back = nn.Recurrent(cell, 3, 5, rng).forward(np.ones((2, 3)), [0, 2])
back(np.ones(out.shape))
errors = nn.gradcheck.check_layer(nn.Recurrent(nn.gru, 2, 2, rng), np.eye(3, 2), [0, 1, 3])
assert max(errors.values()) < 1e-6
"""
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["(5,)"] * 4 + ["1 True", "0 True"] * 2
    assert done.returncode == 0, done.stderr
