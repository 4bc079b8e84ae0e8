"""Map a function over a stream in several processes, in order and in bounded memory.

Batches travel as temporary files. The pool's own pipes carry only their names, since a process
that is killed half-way through a long message blocks the pool for ever.
"""

import os
import pickle
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from dataclasses import fields
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from rnnner.errors import RnnnerError
from rnnner.files import discarding, using_temporary_folder
from rnnner.text.document import Document, Mention

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61  # a pool there cannot wait on more


class Workers:
    """A context manager for `count` processes. With one, the work stays in this process."""

    pool: Executor

    def __init__(self, count: int) -> None:
        self.count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._stack = ExitStack()

    def __enter__(self) -> "Workers":
        if self.count > 1:
            from rnnner.jobs.pool import process_pool

            folder = tempfile.mkdtemp(prefix="rnnner-")
            self._stack.enter_context(discarding(Path(folder)))
            self._paths = (os.path.join(folder, str(number)) for number in count())
            self.pool = self._stack.enter_context(process_pool(self.count, folder))
            for _ in range(2):  # these start while the first batches are read; others, if needed
                self.pool.submit(int)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._stack.close()
        if isinstance(error, BrokenExecutor):
            raise RnnnerError(
                "a worker process died; if memory ran out, use fewer --jobs"
            ) from None

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Each item's result, with at most two items a worker under way.

        An empty item means that the input has paused: all results so far are then handed over.
        """
        if self.count == 1:
            yield from map(function, items)
            return
        pending: deque[Future[str]] = deque()
        for item in items:
            path = _put((function, item), next(self._paths))
            pending.append(self.pool.submit(_answer, path))
            while pending and (not item or len(pending) >= 2 * self.count or pending[0].done()):
                yield _take(pending.popleft().result())
        while pending:
            yield _take(pending.popleft().result())


def _answer(path: str) -> str:
    function, item = _take(path)
    return _put(function(item), path)


def _by_fields(kind: type) -> Callable[[Any], Any]:
    values = attrgetter(*(field.name for field in fields(kind)))
    return lambda record: (kind, values(record))


class _Pickler(pickle.Pickler):
    # Several times faster than the way a frozen dataclass pickles itself.
    dispatch_table = {Document: _by_fields(Document), Mention: _by_fields(Mention)}


def _put(message: object, path: str) -> str:
    with using_temporary_folder(), open(path, "wb") as file:
        _Pickler(file, pickle.HIGHEST_PROTOCOL).dump(message)
    return path


def _take(path: str) -> Any:
    with open(path, "rb") as file:
        message = pickle.load(file)
    os.remove(path)
    return message
