"""Worker processes that cannot hang their parent, and do not outlive it.

Each worker has two pipes of its own, so the death of either side is an end of file to the other.
(The standard pools share one queue, which a worker killed in mid-write blocks for ever.)
"""

import io
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import fields
from operator import attrgetter
from queue import SimpleQueue
from typing import IO, Any, NoReturn, TypeVar

from rnnner.errors import RnnnerError
from rnnner.text.document import Document, Mention

Result = TypeVar("Result")

_START = """
import sys; sys.path[:] = sys.argv[1:]
import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
from rnnner.jobs.workers import serve; serve()
"""
_GRACE = 3  # seconds for a worker to remove its half-written file


class Workers:
    """A context manager for up to `count` processes, each started when there is work for it."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._threads = ThreadPoolExecutor(count)  # each waits on one process
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._starting = threading.Lock()
        self._closed = False

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        return self._threads.submit(self._call, function, arguments)

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *exception: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            self._closed = True
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE)
            process.kill()
        self._threads.shutdown()
        for process in self._processes:
            with suppress(OSError), process:  # closes the pipes
                pass

    def _process(self) -> Any:
        with self._starting:
            if self._closed:
                raise RnnnerError("the workers were stopped")
            if not hasattr(self._own, "process"):
                command = [sys.executable, "-c", _START, *map(str, sys.path)]
                pipe = subprocess.PIPE
                self._own.process = subprocess.Popen(command, stdin=pipe, stdout=pipe)
                self._processes.append(self._own.process)
        return self._own.process

    def _call(self, function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        process = self._process()
        try:
            _send((function, arguments), process.stdin)
            result, error = _receive(process.stdout)
        except (EOFError, OSError):
            code = process.wait()
            cause = f"signal {-code}" if code < 0 else f"exit status {code}"
            raise RnnnerError(
                f"worker process {process.pid} died ({cause}); if memory ran out, use fewer --jobs"
            ) from None
        if error is not None:
            raise error
        return result


def serve() -> NoReturn:
    """A worker's life: answer calls until the parent stops it or dies."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not reach the pipe
    calls: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            with open(0, "rb") as source:
                while True:
                    calls.put(_receive(source))
        except EOFError:
            pass
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    try:
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())  # unwinds `atomic_write`
        threading.Thread(target=listen, daemon=True).start()
        while True:
            _send(_answer(*calls.get()), answers)
    finally:
        os._exit(1)


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Any]:
    try:
        return function(*arguments), None
    except (RnnnerError, OSError, MemoryError) as error:
        return None, error
    except Exception:
        return None, RuntimeError(f"in a worker process:\n{traceback.format_exc()}")


def _by_fields(kind: type) -> Callable[[Any], Any]:
    values = attrgetter(*(field.name for field in fields(kind)))
    return lambda record: (kind, values(record))


class _Pickler(pickle.Pickler):
    # Several times faster than the way a frozen dataclass pickles itself.
    dispatch_table = {Document: _by_fields(Document), Mention: _by_fields(Mention)}


def _send(message: Any, pipe: IO[bytes]) -> None:
    buffer = io.BytesIO()
    _Pickler(buffer, pickle.HIGHEST_PROTOCOL).dump(message)
    pipe.write(buffer.tell().to_bytes(8, "little"))
    pipe.write(buffer.getbuffer())  # in one call, which needs the GIL only once
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    size = int.from_bytes(pipe.read(8), "little")
    data = pipe.read(size)
    if not size or len(data) < size:
        raise EOFError
    return pickle.loads(data)
