"""A status line on the terminal for work that lasts over a second.

rich draws it. The pace is kept here, since rich is loaded late, and a count's notes need it too.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from queenkit.cli import exits
from queenkit.work import Progress

_DELAY_SECONDS = 1.0
_UNITS = (("years", 365.25 * 86400), ("days", 86400), ("h", 3600), ("min", 60))


def duration(seconds: float) -> str:
    """A length of time, no more precise than an estimate can be."""
    unit, length = next((entry for entry in _UNITS if seconds >= 2 * entry[1]), ("s", 1))
    amount = seconds / length
    if amount < 10 and length > 1:
        return f"{amount:.1f} {unit}"
    rounded = amount if amount < 1000 else float(f"{amount:.2g}")
    return f"{rounded:,.0f} {unit}"


def percent(done: int, total: int) -> str:
    """Rounded down, so that unfinished work is never at 100%."""
    return f"{1000 * done // total / 10}%"


class Pace:
    """The latest progress report, and what it says of the time to come."""

    done = 0
    total: int | None = None
    _first: tuple[float, int] | None = None
    _latest = 0.0

    def update(self, done: int, total: int | None) -> None:
        # Reading a checkpoint, or an earlier stage, says nothing of the pace of what follows.
        if self.total is None or done < self.done:
            self._first = None
        self.done, self.total, self._latest = done, total, time.monotonic()
        # Work that was resumed starts above zero, and that part took no time here.
        self._first = self._first or (self._latest, done)

    def seconds_left(self) -> float | None:
        if self._first is None or self.total is None or self.done <= self._first[1]:
            return None
        started, first_done = self._first
        return (self._latest - started) * (self.total - self.done) / (self.done - first_done)

    def status(self, elapsed: float) -> str:
        done = percent(self.done, self.total) if self.total else self.done and f"{self.done:,}"
        left = self.seconds_left()
        parts = (done, duration(elapsed), left and f"about {duration(max(left, 1))} left")
        return ", ".join(part for part in parts if part)


@contextmanager
def line(label: str, hidden: bool = False) -> Iterator[Progress | None]:
    """Yield the callback for the library's `progress`, or None where nothing would be shown.

    Hide it while the user types, or while results stream to the same terminal.
    """
    if hidden or exits.is_quiet() or not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    pace, started = Pace(), time.monotonic()

    def show() -> None:
        from rich.columns import Columns
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar

        def drawn() -> Columns:
            bar = ProgressBar(pace.total, pace.done, width=24)
            return Columns([label, bar, pace.status(time.monotonic() - started)])

        console = Console(stderr=True, highlight=False)
        live = Live(console=console, transient=True, redirect_stdout=False, get_renderable=drawn)
        ending.enter_context(live)
        console.show_cursor()  # Otherwise kill -9 would leave it hidden.

    # Most commands end before the delay, and so never spend the time to import rich.
    timer = threading.Timer(_DELAY_SECONDS, show)
    with ExitStack() as ending:
        timer.start()
        try:
            yield pace.update
        finally:
            timer.cancel()
            timer.join()
