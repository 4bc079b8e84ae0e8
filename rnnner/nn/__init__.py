"""The engine: layers whose forward and backward passes are written by hand and compiled.

A layer's `forward` returns its output and a `backward` function. Given the loss's gradient by that
output, `backward` sets the `grad` of each of the layer's `parameters`, and returns the gradient by
the input. A layer copies whatever it will read later, so a caller may change its own arrays.
A batch is its sentences' tokens laid end to end, with `offsets` that part them.

Sizes: N tokens, S sentences, D inputs, H hidden units, G gates, K tags. Vectors are rows, so the
paper's `U x` is `x U` here. A name that starts with `d` is the loss's gradient by that name.

The public names are those of `__all__`.
"""

import traceback
from importlib import import_module
from types import ModuleType
from typing import Any

from rnnner.errors import RnnnerError

# The recurrent cells, by the name that `--encoder` takes. A new cell adds its module here.
CELLS = {
    "rnn": "rnnner.nn.layers.rnn",
    "gru": "rnnner.nn.layers.gru",
    "lstm": "rnnner.nn.layers.lstm",
}

# Imported on first use, so that the table above can be read without loading Numba.
_MODULES = {"gradcheck": "rnnner.nn.gradcheck", **CELLS}
_HOMES = {
    "Parameter": "parameter",
    "Embedding": "layers.embedding",
    "CharCNN": "layers.charcnn",
    "Linear": "layers.linear",
    "Window": "layers.window",
    "Recurrent": "layers.recurrent",
    "CRF": "layers.crf",
    "Rules": "layers.crf",
    "SoftmaxLoss": "layers.softmax",
    "dropout": "layers.dropout",
    "Adagrad": "optimisers.adagrad",
    "Adam": "optimisers.adam",
    "SGD": "optimisers.sgd",
    **dict.fromkeys(
        ["sigmoid", "tanh", "exp", "log", "sqrt", "maximum", "minimum"], "tuned.activations"
    ),
}

__all__ = [*_MODULES, *_HOMES]


def load_cell(name: str) -> ModuleType:
    """The module of a cell in `CELLS`. If it cannot be imported, one line says where and why."""
    try:
        return import_module(CELLS[name])
    except SyntaxError as error:
        raise RnnnerError(f"{error.filename}:{error.lineno}: {error.msg}") from None
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{CELLS[name]}.".startswith(
            f"{error.name}."
        ):
            raise RnnnerError(f"the cell {name!r} is not installed: {error}") from None
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((frame for frame in frames if frame.name == "<module>"), frames[-1])
        raise RnnnerError(f"{frame.filename}:{frame.lineno}: {error}") from None


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(_MODULES[name])
    if name not in _HOMES:
        raise AttributeError(f"module 'rnnner.nn' has no attribute {name!r}")
    return getattr(import_module(f"rnnner.nn.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
