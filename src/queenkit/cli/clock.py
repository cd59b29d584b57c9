"""The time limit of the whole command, for the steps before and after the library's own work."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import click

from queenkit.work import Monitor, Progress

_NOTICEABLE_SECONDS = 0.5
_LATE_SECONDS = 0.05  # More than a tick of any clock, so that the time is surely up.
_WINDOWS_STDIN = -10


def monitor() -> Monitor:
    return cast(Monitor, click.get_current_context().meta["clock"])


def time_left() -> float | None:
    """The library's `timeout`. Messages name it, so it is the user's own figure or a round one."""
    if monitor().elapsed() < _NOTICEABLE_SECONDS:
        return monitor().timeout
    return (left := monitor().time_left()) and max(round(left, 1), 0.1)


def timed(progress: Progress | None) -> Progress | None:
    """A progress callback that also ends the work when the time is up."""
    limit = monitor()

    def report(done: int, total: int | None) -> None:
        limit.check()
        if progress:
            progress(done, total)

    return report if limit.timeout else progress


@contextmanager
def interrupting_at_limit() -> Iterator[None]:
    """Code inside it raises UnfinishedError at the limit, even if it never looks at the clock."""
    limit = monitor()
    if (seconds := limit.time_left()) is None:
        yield
        return

    def end(*_: object) -> None:
        limit.check()
        raise KeyboardInterrupt  # There is time left, so the signal came from outside.

    # Windows has no SIGALRM, so a timer sends SIGTERM.
    timer = threading.Timer(min(seconds + _LATE_SECONDS, threading.TIMEOUT_MAX), _signal_main)
    earlier = signal.signal(signal.SIGTERM, end)
    try:
        timer.start()
        yield
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGTERM, earlier)


def _signal_main() -> None:
    """Also end a read that waits on a pipe, which would never return to run the handler."""
    if sys.platform == "win32":
        import _thread
        import ctypes

        _thread.interrupt_main(signal.SIGTERM)
        kernel = ctypes.WinDLL("kernel32")
        kernel.GetStdHandle.restype = ctypes.c_void_p
        kernel.CancelIoEx(ctypes.c_void_p(kernel.GetStdHandle(_WINDOWS_STDIN)), None)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
