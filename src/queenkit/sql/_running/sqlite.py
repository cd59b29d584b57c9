"""SQLite, through the standard library."""

import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from queenkit.sql._running.session import Session
from queenkit.sql._running.urls import Url
from queenkit.sql._statements import Statement


class DriverSession(Session):
    def open(self) -> sqlite3.Connection:
        # An interrupt stays in force while any cursor of its connection is open, and would fail
        # the user's next INSERT and roll back their transaction. A statement reads no table, so
        # it runs on a connection of its own instead.
        if not self.owns_connection:
            _ = self.source.total_changes  # This raises if the connection is closed.
        url = self.source if self.owns_connection else Url("sqlite")
        return self.cleanup.enter_context(closing(self.connect(url)))

    def connect(self, url: Url) -> sqlite3.Connection:
        file = url.file()
        # Path.as_uri would make a host of a Windows share's server, which SQLite refuses.
        name = f"file:{quote(bytes(Path(file).resolve()), '')}?mode=ro" if file else ":memory:"
        return sqlite3.connect(name, uri=True, check_same_thread=False)

    def start(self, statement: Statement, seconds: float | None) -> None:
        self.cursor = self.cleanup.enter_context(closing(self.connection.cursor()))
        self.cursor.execute(statement.body)

    def cancel(self) -> None:
        self.connection.interrupt()
