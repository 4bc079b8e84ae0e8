"""A ProcessPoolExecutor whose workers stop when their parent does, however it ends."""

import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from rnnner.files import discard_open_drafts
from rnnner.jobs.collector import collect_rarely


@contextmanager
def process_pool(count: int, scratch: str | None = None) -> Iterator[ProcessPoolExecutor]:
    """Up to `count` workers. Leaving the block kills them, so collect the results within it.

    Their temporary files go in the folder `scratch`, which they remove if the parent is killed.
    """
    # Its helper process frees a killed parent's semaphores, and need not say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:::multiprocessing.resource_tracker")
    bystanders = set(multiprocessing.active_children())
    with _Pool(count, multiprocessing.get_context("spawn"), _start_worker, (scratch,)) as pool:
        try:
            yield pool
        finally:
            for worker in set(multiprocessing.active_children()) - bystanders:
                worker.kill()


class _Pool(ProcessPoolExecutor):
    def submit(self, *arguments: Any, **keywords: Any) -> Future[Any]:
        """Workers start here. They inherit the mask, so Ctrl-C cannot break into their imports."""
        if os.name != "posix":
            return super().submit(*arguments, **keywords)
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(*arguments, **keywords)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(scratch: str | None) -> None:
    for name in {"SIGINT", "SIGHUP"} & {*dir(signal)}:  # these are the parent's to handle
        signal.signal(getattr(signal, name), signal.SIG_IGN)
    os.dup2(2, 1)  # a stray print must not reach the results
    tempfile.tempdir = scratch
    collect_rarely()

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            discard_open_drafts()
            if scratch:
                shutil.rmtree(scratch, ignore_errors=True)
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
