"""Standard output and error, whose readers may leave early, as `head` does."""

import errno
import io
import os
import select
import sys
from contextlib import suppress
from typing import Any

from rnnner.files import is_descriptor


class _Unheeded(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if not _is_broken(error):
                raise
            return len(data)


def outlive_reader(name: str) -> None:
    """Let the work go on when nobody reads "stdout" or "stderr" any more."""
    stream = getattr(sys, name)
    if stream and stream is getattr(sys, f"__{name}__") and not stream.isatty():
        stream.flush()
        file = io.BufferedWriter(_Unheeded(stream.fileno(), "w", closefd=False))
        setattr(sys, name, io.TextIOWrapper(file, stream.encoding, stream.errors, None, True))


def is_closed_stdout(error: OSError) -> bool:
    """Whether the pipe that broke is standard output, and not a named one or a worker's."""
    if not _is_broken(error) or (error.filename and not is_descriptor(error.filename)):
        return False
    if sys.platform == "win32":
        return True
    poll = select.poll()
    poll.register(1, select.POLLERR | select.POLLHUP)
    return bool(poll.poll(0))


def abandon_stdout() -> None:
    """Else Python would try to flush it again at exit, and print that failure."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_broken(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)
