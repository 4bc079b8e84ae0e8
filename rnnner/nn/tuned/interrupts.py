"""Python answers Ctrl-C and SIGTERM between its instructions, so a long kernel must let it."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from rnnner.nn.tuned.jit import inline

_PERIOD_BITS = 30  # 2³⁰ multiply-adds take from a fiftieth to half of a second


@inline
def allow_interrupt(done: int, coming: int) -> int:
    """Now and then, run the signal handlers, which may raise.

    Work is counted in multiply-adds. Returns what will have been done.
    """
    if (done + coming) >> _PERIOD_BITS != done >> _PERIOD_BITS:
        _run_signal_handlers()
    return done + coming


def _run_signal_handlers() -> None:
    """Uncompiled, Python sees to it."""


type_callable(_run_signal_handlers)(lambda context: lambda: types.none)


@lower_builtin(_run_signal_handlers)
def _lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    python, shape = context.get_python_api(builder), ir.FunctionType(ir.IntType(32), [])
    gil = python.gil_ensure()
    check = cgutils.get_or_insert_function(builder.module, shape, "PyErr_CheckSignals")
    status = builder.call(check, [])
    python.gil_release(gil)
    with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, status)):
        context.call_conv.return_exc(builder)
    return context.get_dummy_value()
