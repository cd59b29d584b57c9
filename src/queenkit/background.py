"""Calls that cannot be interrupted, made so that Ctrl-C and a time limit still end the wait."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from math import inf
from threading import Thread
from time import monotonic
from typing import Self, TypeVar

Result = TypeVar("Result")

POLL_SECONDS = 0.05


class Call(Future[Result]):
    """A call on a thread of its own. Unlike the thread of a pool, a daemon can be abandoned."""

    def start(self, function: Callable[[], Result], *, daemon: bool = True) -> Self:
        def run() -> None:
            try:
                if self.set_running_or_notify_cancel():
                    self.set_result(function())
            except BaseException as error:
                self.set_exception(error)

        Thread(target=run, name="queenkit-call", daemon=daemon).start()
        return self

    def wait(self, check: Callable[[], None] = lambda: None, seconds: float = inf) -> Self:
        """Until it is done, or `seconds` have passed. `check` may end the wait by raising."""
        deadline = monotonic() + seconds
        while wait([self], POLL_SECONDS).not_done and monotonic() < deadline:
            check()
        return self
