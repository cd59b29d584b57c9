"""Running long work: a time limit, progress reports, threads, and stopping on Ctrl-C.

A kernel that runs for long takes a stop flag, a one-byte buffer that it polls. It runs on a worker
thread without the GIL while the calling thread waits, so signals reach Python at once.
"""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import islice
from numbers import Real
from typing import TypeVar

from queenkit.errors import InputError, UnfinishedError, quoted

Task = TypeVar("Task")
Result = TypeVar("Result")

Progress = Callable[[int, int | None], None]
"""Called now and then with the work done and the total, in any one unit; None if it is unknown."""

_POLL_SECONDS = 0.05


class CancelledError(UnfinishedError):
    """Another thread has called the work off."""


class Monitor:
    """Holds the time limit and the progress callback of a piece of work, and starts its clock."""

    def __init__(self, timeout: float | None = None, progress: Progress | None = None) -> None:
        is_number = isinstance(timeout, int | float | Real) and not isinstance(timeout, bool)
        if timeout is not None and not (is_number and timeout > 0):
            raise InputError(f"timeout must be a positive number of seconds, not {quoted(timeout)}")
        if progress is not None and not callable(progress):
            raise InputError(
                f"progress must be a function of (done, total), not {quoted(progress)}"
            )
        self.timeout = timeout
        self.is_cancelled = False
        self._progress = progress
        self._started = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def check(self) -> None:
        """Raise UnfinishedError once the time is up, or the work is cancelled."""
        if self.is_cancelled:
            raise CancelledError("the work was cancelled")
        if self.timeout is not None and self.elapsed() > self.timeout:
            raise UnfinishedError(f"gave up at the time limit of {self.timeout:g} s")

    def time_left(self) -> float | None:
        """The timeout for a part of the work."""
        self.check()
        return self.timeout and max(self.timeout - self.elapsed(), 0.001)

    def report(self, done: int, total: int | None = None) -> None:
        if self._progress:
            self._progress(done, total)

    def check_and_report(self, done: int, total: int | None) -> None:
        """A progress callback for code that knows nothing of time limits."""
        self.check()
        self.report(done, total)


def map_in_threads(
    function: Callable[[Task, bytearray], Result],
    tasks: Iterable[Task],
    threads: int,
    monitor: Monitor,
    *,
    in_order: bool = False,
) -> Generator[tuple[Task, Result], None, None]:
    """Yield (task, function(task, stop)) as each one finishes, or in the order of the tasks."""
    with closing(poll_threads(function, tasks, threads, monitor, in_order=in_order)) as polls:
        for finished in polls:
            yield from finished


def poll_threads(
    function: Callable[[Task, bytearray], Result],
    tasks: Iterable[Task],
    threads: int,
    monitor: Monitor,
    *,
    in_order: bool = False,
) -> Generator[list[tuple[Task, Result]], None, None]:
    """Many times a second, yield the tasks that have finished, if any, with their results.

    Tasks are drawn lazily, on the calling thread. However the generator ends, the stop flag is
    set and the threads are joined; a result that the flag cut short is never yielded.
    """
    from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

    stop = bytearray(1)
    waiting = iter(tasks)
    running: dict[Future[Result], Task] = {}
    pool = ThreadPoolExecutor(threads, thread_name_prefix="queenkit")
    try:
        while True:
            # Two tasks a thread, so that none idles while the caller handles a result.
            for task in islice(waiting, 2 * threads - len(running)):
                running[pool.submit(function, task, stop)] = task
            if not running:
                return
            monitor.check()
            awaited = list(islice(running, 1 if in_order else None))
            finished = wait(awaited, _POLL_SECONDS, FIRST_COMPLETED).done
            yield [(running.pop(future), future.result()) for future in finished]
    finally:
        stop[0] = 1
        pool.shutdown(cancel_futures=True)


def run_stoppable(
    function: Callable[[bytearray], Result],
    monitor: Monitor,
    waiting: Callable[[], None] = lambda: None,
) -> Result:
    """Run one long kernel call so that Ctrl-C and the time limit can end it.

    `waiting` is called many times a second meanwhile, and may end it too by raising.
    """
    with closing(poll_threads(lambda _, stop: function(stop), [None], 1, monitor)) as polls:
        while not (finished := next(polls)):
            waiting()
    return finished[0][1]
