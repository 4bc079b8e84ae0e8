"""Spare a process that is wholly ours most of Python's searches for reference cycles."""

import atexit
import gc


def collect_rarely() -> None:
    """Numba's modules and a batch's documents are many objects, and few are in dead cycles."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # else the exit searches all of them, several times
