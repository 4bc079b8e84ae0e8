"""The decorators that compile code, and with them the only copy of the compiler's flags.

`kernel` marks a loop that Python calls; `inline` marks a piece of such a loop. With
NUMBA_DISABLE_JIT=1 they leave the function as it is, so a debugger can step into it.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numba
from numba.extending import register_jitable

from rnnner.nn.tuned.cache import KernelCache
from rnnner.nn.tuned.fingerprints import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILED = not numba.config.DISABLE_JIT
# Not `nnan` or `ninf`: forbidden transitions are -inf, and a NaN must reach the loss to be seen.
FASTMATH = ("nsz", "arcp", "contract", "afn", "reassoc")

OPTIONS: dict[str, Any] = {
    "fastmath": set(FASTMATH),
    "no_cfunc_wrapper": True,  # nothing is called through a C pointer
    "error_model": "numpy",  # no test for zero before each division
}
with suppress(ImportError, AttributeError):  # the option is private, and only saves time
    from numba.core.cpu import CPUTargetOptions

    if CPUTargetOptions._nrt:
        OPTIONS["_nrt"] = False  # no allocator: a kernel cannot allocate, and counts no references


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, release the GIL in it, and cache it on disk."""
    return _compiled(function, allocates=False)


def allocating_kernel(function: Function) -> Function:
    """A kernel that may make arrays, as `a + b` does. It takes longer to compile and to run."""
    return _compiled(function, allocates=True)


def _compiled(function: Function, allocates: bool) -> Function:
    if not COMPILED:
        return function
    if function.__closure__:  # the linker tells one closure from another by name alone
        function.__qualname__ += f"_{fingerprint(function)}"[:17]
    options = {name: value for name, value in OPTIONS.items() if not (allocates and name == "_nrt")}
    compiled = numba.njit(nogil=True, **options)(function)
    compiled._cache = KernelCache(function, allocates)
    return compiled


def inline(function: Function) -> Function:
    """Let kernels call `function`. Called from Python, it stays ordinary Python."""
    return register_jitable(forceinline=True, **OPTIONS)(function)
