"""Answer Ctrl-C, `kill` and a closed terminal promptly, and leave no half-written file."""

import os
import select
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NoReturn

from rnnner.files import discard_open_drafts

PATIENCE = 0.7  # seconds for the main thread to come back from compiled code
_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """SIGINT raises KeyboardInterrupt and the others SystemExit, so that all unwind.

    Python runs a handler only between its own instructions. If the main thread is in a long
    kernel, or in the compiler, a second thread ends the process instead.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    process, answered = os.getpid(), threading.Event()
    received: list[int] = []
    listener, alarm = socket.socketpair()
    alarm.setblocking(False)
    usual_hook = sys.unraisablehook

    def unwind(number: int, frame: object) -> NoReturn:
        if os.getpid() != process:  # a forked worker inherits this, and must simply die
            os._exit(128 + number)
        received.append(number)
        answered.set()
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    def watch() -> None:
        with listener:
            while heard := listener.recv(1):
                if heard[0] in _STOPS and not answered.wait(PATIENCE):
                    _exit_at_once(heard[0])

    def on_unraisable(event: Any) -> None:
        """A finaliser, or a callback from the compiler, has swallowed what `unwind` raised."""
        if received and isinstance(event.exc_value, KeyboardInterrupt | SystemExit):
            _exit_at_once(received[-1])
        usual_hook(event)

    with alarm, ExitStack() as restore:
        threading.Thread(target=watch, daemon=True).start()
        restore.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(alarm.fileno()))
        restore.callback(setattr, sys, "unraisablehook", usual_hook)
        sys.unraisablehook = on_unraisable
        for number in _STOPS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as in a background job, or under nohup
                restore.callback(signal.signal, number, signal.signal(number, unwind))
        try:
            yield
        finally:
            if received and _is_stdout_full():  # the flush at exit would wait for its reader
                _exit_at_once(received[-1])


def _is_stdout_full() -> bool:
    return os.name == "posix" and not select.select([], [1], [], 0)[1]


def _exit_at_once(number: int) -> NoReturn:
    discard_open_drafts()
    with suppress(OSError):
        if os.isatty(2):
            os.write(2, b"\x1b[?25h\n")  # the progress bar hides the cursor
        if number == signal.SIGINT:
            os.write(2, b"Interrupted.\n")
    os._exit(128 + number)
