"""MariaDB, through PyMySQL."""

import copy
import os
import ssl
from contextlib import closing, suppress
from typing import Any

import pymysql
from pymysql.charset import charset_by_name
from pymysql.converters import decoders
from pymysql.cursors import Cursor, SSCursor

from queenkit.errors import InputError, ResourceError
from queenkit.sql._running.session import CONNECT_SECONDS, Session
from queenkit.sql._running.urls import Url, is_this_machine, switch
from queenkit.sql._statements import Statement

_TLS_FILES = ("ssl_ca", "ssl_cert", "ssl_key")
_URL_OPTIONS = ("user", "password", "charset", "unix_socket", "ssl", *_TLS_FILES, "ssl_verify_cert")
_TLS_ADVICE = (
    "Name its authority with ssl_ca=FILE in the URL, or waive the check with "
    "ssl_verify_cert=false, or TLS with ssl=false."
)
# Behind a proxy, a second connection may reach another node, where our connection's number is a
# stranger's. So our statement is found by its opening, in the same request that ends it.
_KILL = """BEGIN NOT ATOMIC
  DECLARE ours BIGINT DEFAULT (
    SELECT MAX(query_id) FROM information_schema.processlist WHERE info LIKE '{}%'
  );
  IF ours IS NOT NULL THEN KILL QUERY ID ours; SELECT ours; END IF;
END"""
_KILL_ATTEMPTS = 8
_LATE_SECONDS = 0.2  # The server's time limit comes this long after ours, so that ours is reported.
_SAFEGUARDS = (
    # Lower values, which a user's connection may have, cut a result short without an error.
    "max_recursive_iterations = 1000",
    "sql_select_limit = 18446744073709551615",
    "net_write_timeout = 86400",  # The reader of a stream may pause.
)


class DriverSession(Session):
    has_server = True

    def __init__(self, dialect: str, source: Any) -> None:
        super().__init__(dialect, source)
        self._opening = f"SET STATEMENT /* queenkit {os.urandom(16).hex()} */"

    def connect(self, url: Url) -> Any:
        if not set(url.options) <= set(_URL_OPTIONS):
            raise InputError(f"a mariadb:// URL takes only the options {', '.join(_URL_OPTIONS)}")
        if charset_by_name(url.options.get("charset", "utf8mb4")) is None:
            raise InputError("the URL's charset option is not a character set of MariaDB")
        *earlier, last = url.hosts
        for host, port in earlier:
            with suppress(pymysql.OperationalError):
                return self._connect_to(url, host, port)
        return self._connect_to(url, *last)

    def _connect_to(self, url: Url, host: str, port: int | None) -> Any:
        options: dict[str, Any] = {"user": url.user or None, "password": url.password} | url.options
        options["password"] = (options["password"] or os.environ.get("MYSQL_PWD", "")).encode()
        wants_tls, wants_check = switch(options, "ssl"), switch(options, "ssl_verify_cert")
        authority, certificate, key = files = [options.pop(name, None) for name in _TLS_FILES]
        is_remote = not (options.get("unix_socket") or is_this_machine(host))
        asks_for_tls = wants_tls or wants_check is not None or any(files)
        if wants_tls is False:
            if wants_check or any(files):
                raise InputError("the URL's ssl option can be false only without certificates")
            options["ssl_disabled"] = True
        elif asks_for_tls or (is_remote and options["password"]):
            if wants_check is None:
                wants_check = is_remote or bool(authority)
                self.tls_advice = _TLS_ADVICE * is_remote
            # PyMySQL's own context checks the host's name only against a file of authorities.
            options["ssl"] = context = ssl.create_default_context(cafile=authority)
            context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # Generated certificates fail it.
            if not wants_check:
                context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            if certificate:
                context.load_cert_chain(certificate, key)
        options |= {"host": host, "port": port or 0, "database": url.path or None}
        return pymysql.connect(connect_timeout=CONNECT_SECONDS, **options)

    def start(self, statement: Statement, seconds: float | None) -> None:
        if "MariaDB" not in self.connection.get_server_info():
            raise ResourceError("this server is not MariaDB, and MySQL is not supported")
        # A user's connection may turn the server's text into values in a way of its own.
        for name, standard in (("use_unicode", True), ("decoders", decoders)):
            self.cleanup.callback(setattr, self.connection, name, getattr(self.connection, name))
            setattr(self.connection, name, standard)
        self.cursor = self.connection.cursor(SSCursor)
        self.cleanup.callback(self._abandon_rows)
        settings = [*_SAFEGUARDS, *statement.settings]
        if seconds is not None:
            # `cancel` needs a second connection, which the account may not be allowed. So the
            # server keeps the time too, unless it has a shorter limit of its own.
            limit, own = f"{min(seconds + _LATE_SECONDS, 3e7):.3f}", "@@max_statement_time"
            settings.append(f"max_statement_time = IF({own} > 0, LEAST({own}, {limit}), {limit})")
        self.cursor.execute(f"{self._opening} {', '.join(settings)} FOR {statement.body}")

    def fetch(self, rows: int) -> Any:
        fetched = super().fetch(rows)
        if len(fetched) < rows and self.cursor.warning_count:
            # A recursion that was stopped, or a number that was clamped, is only a warning.
            with self.connection.cursor(Cursor) as cursor:
                cursor.execute("SHOW WARNINGS")
                reasons = "; ".join(str(text) for _, _, text in cursor.fetchmany(1))
            raise ResourceError(f"MariaDB's result cannot be trusted: {reasons}")
        return fetched

    def cancel(self) -> None:
        for _ in range(_KILL_ATTEMPTS):  # Each may reach another node.
            # Only another connection can stop a query. A copy logs in just as the first one did.
            other = copy.copy(self.connection)
            other._sock = other._rfile = other._result = None
            other.connect()
            with closing(other), other.cursor(Cursor) as cursor:
                cursor.execute("SET sql_mode = ''")  # ORACLE has another syntax.
                cursor.execute(_KILL.format(self._opening))
                if cursor.fetchone():
                    return

    def explain(self, error: Exception) -> str:
        if isinstance(error, pymysql.Error) and len(error.args) == 2:  # A code and a text.
            return str(error.args[1] or "the connection is closed")
        return str(error)

    def _abandon_rows(self) -> None:
        """Stop a query whose rows are still coming. Left alone, PyMySQL would read them all."""
        result = self.connection._result
        if result is not None and result.unbuffered_active:
            try:
                if self.connection.open:
                    self.cancel()
                    if not self.owns_connection:  # Ours is closed next, with its rows unread.
                        self.cursor.close()
            finally:
                result.unbuffered_active = False
        self.cursor.connection = None
