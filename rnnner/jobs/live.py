"""Batches from an input that may stall, such as a pipe: no document waits for a full batch."""

import threading
import time
from collections.abc import Iterable, Iterator

from rnnner.text.batching import is_full
from rnnner.text.document import Document

# Each document earns its batch more time to fill, so a lone one is answered at once, and a fast
# pipe is cut into the same batches as a file.
WAIT_PER_DOCUMENT, LONGEST_WAIT = 0.02, 1.0  # seconds


def live_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Full batches while the input keeps up. Otherwise what has come, then an empty batch."""
    inbox = _Inbox()
    threading.Thread(target=inbox.fill, args=(documents,), daemon=True).start()
    try:
        while True:
            batch, paused = inbox.take()
            if not batch:
                break
            yield batch
            if paused:
                yield []
    finally:
        inbox.close()
    if inbox.error:
        raise inbox.error


class _Inbox:
    """Holds up to one batch, which one thread fills and another takes."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._batch: list[Document] = []
        self._characters = 0
        self._closed = False
        self.error: BaseException | None = None

    def fill(self, documents: Iterable[Document]) -> None:
        try:
            for document in documents:
                with self._changed:
                    self._batch.append(document)
                    self._characters += len(document.text)
                    if len(self._batch) == 1 or self._is_full():
                        self._changed.notify()
                    while self._is_full() and not self._closed:
                        self._changed.wait()
                    if self._closed:
                        return
        except BaseException as error:
            self.error = error
        finally:
            self.close()

    def take(self) -> tuple[list[Document], bool]:
        """The next batch, which is empty at the end, and whether it was cut short."""
        with self._changed:
            self._changed.wait_for(lambda: self._batch or self._closed)
            start = time.monotonic()
            while not (self._is_full() or self._closed):
                deadline = start + min(LONGEST_WAIT, WAIT_PER_DOCUMENT * len(self._batch))
                if (left := deadline - time.monotonic()) <= 0:
                    break
                self._changed.wait(left)
            taken = self._batch, not self._is_full()
            self._batch, self._characters = [], 0
            self._changed.notify()
            return taken

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _is_full(self) -> bool:
        return is_full(len(self._batch), self._characters)
