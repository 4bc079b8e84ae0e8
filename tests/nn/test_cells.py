"""A student's cell works, or gets one line that says where it is wrong."""

import importlib
import json
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rnnner
from rnnner import RnnnerError
from rnnner.nn import CELLS, Recurrent, gradcheck, load_cell
from tests.nn import naive

# The course's exercise as release 1.0.0 had it
RELEASED = """\
from rnnner.nn import inline, sigmoid, tanh
GATES, STATES, KEPT = 2, 1, 3
ADDITIVE = False
@inline
def forward(xU, hW, prev):
    xU_f, xU_g = xU
    hW_f, hW_g = hW
    (h_prev,) = prev
    f = sigmoid(xU_f + hW_f)
    g = tanh(xU_g + hW_g * f)
    h = f * g + (1 - f) * h_prev
    return (h,), (f, g, hW_g)
@inline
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


@pytest.mark.parametrize(
    ("old", "new"),
    [("", ""), ("2, 1, 3", "2, 1, 2"), ("2, 1, 3", "2, 1, 9"), ("False", "True"), ("@inline", "")],
)
def test_a_released_cell_works_whatever_it_says_of_kept_and_additive(cell, old, new):
    assert worst_error(cell(RELEASED.replace(old, new))) < gradcheck.TOLERANCE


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
        ("2, 1, 3", "3, 1, 3", "my_cell.py:6: .*too many values.*GATES is 3"),
        ("2, 1, 3", "2, 2, 3", "my_cell.py:8: .*STATES is 2"),
        ("2, 1, 3", "2, 0, 3", "my_cell.py: a cell needs STATES"),
        ("GATES", "GATE", "my_cell.py: a cell needs GATES"),
        ("def backward", "def back", "my_cell.py: a cell needs a function named backward"),
        ("(f, g, hW_g)", "(f, g)", "my_cell.py:16: .*backward.*forward keeps 2"),
        ("return (h,)", "return (h, h)", "my_cell.py:4: .*a state of length 2, not 1"),
        ("return (h,)", "return h", "my_cell.py:4: .*state as a tuple"),
        ("return (h,)", "return (None,)", "my_cell.py:4: .*not NoneType"),
        ("(da_f, da_g * f), ", "", "my_cell.py:13: .*3 tuples: dxU, dhW, dprev"),
        ("(da_f, da_g * f)", "(da_f,)", "my_cell.py:13: .*a dhW of length 1, not 2"),
        ("f * g +", "max(g, 0) +", "my_cell.py:11: .*write maximum"),
        ("f * g +", "(g if f > 0 else f) +", "my_cell.py:11: .*in place of `if`"),
        ("f * g +", "__import__('math').exp(g) +", "my_cell.py:11: .*take exp"),
        ("f * g +", "__import__('numpy').sum(g) +", "my_cell.py:11: .*sum cannot be compiled"),
        ("f * g +", "f @ g +", "my_cell.py:11: .*matmul cannot be compiled"),
        ("f * g +", "f * k +", "my_cell.py:11: .*name 'k' is not defined"),
    ],
)
def test_a_mistake_is_one_line_with_its_place(cell, old, new, words):
    with pytest.raises(RnnnerError, match=words) as raised:
        layer(cell(RELEASED.replace(old, new)))
    assert "\n" not in str(raised.value)


def test_a_reloaded_cell_runs_its_new_equations(cell):
    wrong = cell(RELEASED.replace(" + da_g * hW_g", ""))
    assert worst_error(wrong) > 1e-3
    assert cell(RELEASED) is wrong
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
    ours = layer(cell(RELEASED))
    gates = ours.gates(ours.project(X), np.arange(6), OFFSETS)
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
