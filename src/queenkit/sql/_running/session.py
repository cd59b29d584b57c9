"""One statement on one connection, run so that Ctrl-C and the time limit can stop it."""

import math
import re
import threading
import time
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from importlib import import_module
from typing import Any, ClassVar

from queenkit.background import POLL_SECONDS, Call
from queenkit.errors import InputError, QueensError, ResourceError, printable
from queenkit.sql._dialects import DIALECTS
from queenkit.sql._running.urls import Url, parse_url
from queenkit.sql._statements import Statement
from queenkit.work import Monitor

Row = Sequence[Any]

CONNECT_SECONDS = 10
CANCEL_SECONDS = 2  # How long a server that does not answer is waited for, when stopping.
_BATCH_SECONDS = 0.05
_MAX_BATCH_ROWS = 1 << 14
_TLS_RULE = "A password goes to another machine only over TLS with a checked certificate."
_DIALECT_OF_CLASS = {
    ("sqlite3", "Connection"): "sqlite",
    ("duckdb", "DuckDBPyConnection"): "duckdb",
    ("psycopg", "Connection"): "postgres",
    ("pymysql", "Connection"): "mariadb",
}


class Session(ABC):
    """`source` is a Url, or a user's connection, which is left open and as it was.

    A subclass says how its driver connects, starts a statement and cancels it.
    """

    # A server may never answer, so we stop waiting for it. An embedded engine always answers.
    has_server: ClassVar[bool] = False
    connection: Any = None
    cursor: Any = None
    tls_advice = ""  # Set if we asked for checked TLS where the user did not.

    def __init__(self, dialect: str, source: Any) -> None:
        self.dialect, self.source = dialect, source
        self.owns_connection = isinstance(source, Url)
        self.cleanup = ExitStack()
        self._step: Call[Any] | None = None

    @abstractmethod
    def connect(self, url: Url) -> Any: ...

    @abstractmethod
    def start(self, statement: Statement, seconds: float | None) -> None:
        """Set `cursor` and execute the statement, with all that must be undone in `cleanup`."""

    @abstractmethod
    def cancel(self) -> None:
        """Stop the statement, from another thread than the one that waits for it."""

    def open(self) -> Any:
        if self.owns_connection:
            return self.cleanup.enter_context(closing(self.connect(self.source)))
        return self.source

    def fetch(self, rows: int) -> Any:
        return self.cursor.fetchmany(rows)

    def explain(self, error: Exception) -> str:
        return str(error)

    def batches(self, statement: Statement, monitor: Monitor) -> Generator[list[Row], None, None]:
        """The rows, in batches that grow while they come quickly, so that none waits long."""
        try:
            self.connection = self._run(self.open, monitor)
            self._run(partial(self.start, statement, monitor.time_left()), monitor)
            wanted, asked = 1, time.monotonic()
            while rows := self._run(partial(self.fetch, wanted), monitor):
                is_quick = time.monotonic() - asked < _BATCH_SECONDS
                yield rows
                wanted = min(4 * wanted, _MAX_BATCH_ROWS) if is_quick else max(wanted // 2, 1)
                asked = time.monotonic()
            return
        except (QueensError, MemoryError):
            raise
        except Exception as error:  # Drivers raise far more than their own Error classes.
            reason = self.explain(error)
        finally:
            self._close()
        # Raised out here, so that the driver's own error is not attached to it.
        reason = self.source.hide_passwords(reason) if self.owns_connection else reason
        reason = printable(" ".join(reason.partition("\n")[0].split()))
        if self.tls_advice and re.search("SSL|certificate", reason):
            reason += f"\n{_TLS_RULE} {self.tls_advice}"
        failure = "cannot connect to" if self.connection is None else "the query failed on"
        raise ResourceError(f"{failure} {DIALECTS[self.dialect].title}: {reason}")

    def _run(self, function: Callable[[], Any], monitor: Monitor) -> Any:
        """Make a blocking call on another thread, and cancel it if this one is stopped."""
        monitor.check()
        self._step = step = Call[Any]()
        try:  # Ctrl-C may come while the thread starts, with the query already sent.
            step.start(function, daemon=self.has_server).wait(monitor.check)
        except BaseException:
            if not step.cancel() and self.connection is not None:
                self._stop(step)
            raise
        return step.result()

    def _stop(self, step: Call[Any]) -> None:
        deadline = time.monotonic() + (CANCEL_SECONDS if self.has_server else math.inf)
        # A cancel that arrives before the statement has no effect, so it is repeated.
        while not step.done() and time.monotonic() < deadline:
            with suppress(KeyboardInterrupt):  # A second Ctrl-C must not leave the query running.
                Call[None]().start(self.cancel).wait(seconds=CANCEL_SECONDS)
                step.wait(seconds=POLL_SECONDS)
        if not step.done():
            message = "the server did not stop the query, which may still be running there"
            warnings.warn(message, RuntimeWarning, stacklevel=1)

    def _close(self) -> None:
        def release(*_: object) -> None:
            with suppress(Exception):  # A connection that is lost has nothing left to undo.
                self.cleanup.close()

        if self._step and not self._step.done():  # The connection is in use until it ends.
            self._step.add_done_callback(release)
        elif self.has_server and threading.main_thread().is_alive():
            Call[None]().start(release).wait(seconds=CANCEL_SECONDS)
        else:  # Also while Python exits, when no thread can start.
            release()


def session_for(db: object) -> Session:
    """Recognise a URL or a connection, and load its driver. Nothing is connected yet."""
    source = Url("sqlite") if db is None else parse_url(db) if isinstance(db, str) else db
    dialect = source.dialect if isinstance(source, Url) else _dialect_of_connection(source)
    try:
        driver: type[Session] = import_module(f"queenkit.sql._running.{dialect}").DriverSession
    except ImportError:
        remedy = f"run: pip install 'queenkit[{dialect}]'"
        if dialect == "sqlite":
            remedy = "this Python was built without sqlite3"
        title = DIALECTS[dialect].title
        raise ResourceError(f"the driver for {title} is missing; {remedy}") from None
    return driver(dialect, source)


def _dialect_of_connection(connection: object) -> str:
    for kind in type(connection).__mro__:
        package = kind.__module__.partition(".")[0].lstrip("_")
        if dialect := _DIALECT_OF_CLASS.get((package, kind.__name__)):
            return dialect
    raise InputError(
        "db must be a URL, or a connection of sqlite3, duckdb, psycopg 3 or PyMySQL, "
        f"not a {type(connection).__module__}.{type(connection).__name__}"
    )
