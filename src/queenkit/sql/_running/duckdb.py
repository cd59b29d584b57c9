"""DuckDB."""

from contextlib import suppress
from pathlib import Path

import duckdb

from queenkit.sql._running.session import Session
from queenkit.sql._running.urls import Url
from queenkit.sql._statements import Statement


class DriverSession(Session):
    def connect(self, url: Url) -> duckdb.DuckDBPyConnection:
        file = url.file()
        # Made absolute, a name such as md:x is a file and not a service to reach.
        return duckdb.connect(str(Path(file).absolute()) if file else ":memory:", bool(file))

    def start(self, statement: Statement, seconds: float | None) -> None:
        # A cursor is a second connection, with a transaction and settings of its own.
        self.cursor = self.cleanup.enter_context(self.connection.cursor())
        self.cleanup.callback(self.cancel)  # Closing would wait for the threads that work ahead.
        with suppress(duckdb.InvalidInputException):  # The configuration may be locked.
            self.cursor.execute("SET enable_progress_bar = false")
        self.cursor.execute(statement.body)

    def cancel(self) -> None:
        if self.cursor is not None:
            self.cursor.interrupt()
