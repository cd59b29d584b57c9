"""The checkpoint file, and the only code that writes one. docs/long-counts.md has the format."""

import sqlite3
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from hashlib import blake2b
from pathlib import Path

from queenkit.counting.checkpoint_file import (
    APPLICATION_ID,
    FORMAT_VERSION,
    PATIENCE_SECONDS,
    FilePath,
    check_header,
    file_name,
    is_checkpoint,
    locked,
    open_to_write,
    save_mark,
    snapshot,
)
from queenkit.counting.plans import PLANS, Plan, stored_plan
from queenkit.counting.schedule import Shard
from queenkit.errors import InputError, ResourceError, quoted
from queenkit.formats.instances import problem_to_json

__all__ = ["Checkpoint", "FilePath", "is_checkpoint", "reading", "writing"]

SAVE_SECONDS = 0.4
_SAVE_WAIT_SECONDS = 0.02
_MOST_READS = 20

_STAMPS = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT_VERSION}")
_TABLES = (
    "CREATE TABLE job (problem TEXT NOT NULL, plan TEXT NOT NULL, units INTEGER NOT NULL,"
    " checksum BLOB NOT NULL)",
    # Text, because a subtotal may pass 2^63.
    "CREATE TABLE subtotals (unit INTEGER PRIMARY KEY, subtotal TEXT NOT NULL,"
    " checksum BLOB NOT NULL)",
    "CREATE TABLE shards (shard INTEGER, shards INTEGER, PRIMARY KEY (shard, shards))",
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _LockedError(ResourceError):
    pass


class Checkpoint:
    """An open file. `plan` is None until a count has begun in it."""

    def __init__(self, name: str, database: sqlite3.Connection) -> None:
        self.name, self._database = name, database
        self.plan: Plan | None = None
        self._job_checksum = b""
        self._unsaved: dict[int, int] = {}
        self._saved_at, self._has_warned = time.monotonic(), False
        self._saver = ThreadPoolExecutor(1, thread_name_prefix="queenkit-save")
        self._saving: Future[bool] | None = None
        with _errors(self.name):
            self._read_job()

    def begin(self, plan: Plan) -> Plan:
        job = (problem_to_json(plan.problem), plan.name, plan.units)
        self.plan, self._job_checksum = plan, _checksum(b"", *job)
        with self._transaction():
            for statement in (*_STAMPS, *_TABLES):
                self._database.execute(statement)
            self._database.execute(
                "INSERT INTO job VALUES (?, ?, ?, ?)", (*job, self._job_checksum)
            )
        return plan

    def subtotals(self) -> Iterator[tuple[int, int]]:
        """Every stored (unit, subtotal), each checked, in the order of the units."""
        query = "SELECT * FROM subtotals WHERE unit > ? ORDER BY unit LIMIT 50000"
        last = -1
        with _errors(self.name):
            # In pages, so that no statement stays open while the caller works.
            while self.plan and (rows := self._database.execute(query, (last,)).fetchall()):
                for unit, subtotal, checksum in rows:
                    if unit <= last or checksum != _checksum(self._job_checksum, unit, subtotal):
                        raise _damaged(self.name, f"unit {unit} fails its checksum")
                    last = unit
                    yield unit, int(subtotal)

    def shards(self) -> list[Shard]:
        """Those that were begun in this file. They only help to say what is missing."""
        query = "SELECT * FROM shards WHERE shards > 0 AND typeof(shards) = 'integer'"
        with _errors(self.name):
            return self._database.execute(query).fetchall() if self.plan else []

    def note_shard(self, shard: Shard) -> None:
        if shard not in self.shards():
            with self._transaction():
                self._database.execute("INSERT INTO shards VALUES (?, ?)", shard)

    def add(self, subtotals: Mapping[int, int]) -> None:
        self._unsaved.update(subtotals)
        self.save_if_due()

    def absorb(self, plan: Plan, shards: Iterable[Shard], subtotals: Mapping[int, int]) -> None:
        """Take in the units of other files of the same plan, which are known to agree."""
        if self.plan is None:
            self.begin(plan)
        with self._transaction():
            self._database.executemany("INSERT OR IGNORE INTO shards VALUES (?, ?)", shards)
        self._unsaved.update(subtotals)

    def save_if_due(self) -> None:
        """Start a save on another thread, since a slow disk must not hold up the workers."""
        if self._saving is not None:
            if not self._saving.done():
                return
            saving, self._saving = self._saving, None
            if not saving.result():
                self._warn_if_long_put_off()
        if self._unsaved and time.monotonic() - self._saved_at >= SAVE_SECONDS:
            self._saving = self._saver.submit(self.save)

    def _warn_if_long_put_off(self) -> None:
        """A program that is reading the file only puts the save off, and the count goes on."""
        if time.monotonic() - self._saved_at > PATIENCE_SECONDS and not self._has_warned:
            self._has_warned = True
            message = (
                f"another program is holding {self.name} open; nothing is saved until it stops"
            )
            warnings.warn(message, RuntimeWarning, stacklevel=1)

    def save_within(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        self._saver.shutdown()  # This waits for a save that is under way.
        while not self.save():
            if time.monotonic() > deadline:
                raise ResourceError(
                    f"another program is holding {self.name} open, so the last "
                    f"{len(self._unsaved):,} units were not saved"
                )

    def save(self) -> bool:
        """False if another program has the file locked."""
        if units := self._unsaved.copy():  # The count may add more meanwhile.
            rows = (
                (unit, str(subtotal), _checksum(self._job_checksum, unit, subtotal))
                for unit, subtotal in units.items()
            )
            try:
                # Exclusive from the start, so that no row is made for a save that cannot be.
                with self._transaction("EXCLUSIVE", _SAVE_WAIT_SECONDS):
                    # A unit can come twice: from files that overlap, or by Ctrl-C after a commit.
                    insert = "INSERT OR IGNORE INTO subtotals VALUES (?, ?, ?)"
                    self._database.executemany(insert, rows)
            except _LockedError:
                return False
        for unit in units:
            del self._unsaved[unit]
        self._saved_at, self._has_warned = time.monotonic(), False
        return True

    def _read_job(self) -> None:
        def pragma(name: str) -> object:
            return self._database.execute(f"PRAGMA {name}").fetchone()[0]

        if pragma("page_count") == 0:
            return
        if pragma("quick_check(1)") != "ok":
            raise _damaged(self.name, "its pages do not add up")
        tables = self._database.execute("SELECT sql FROM sqlite_master").fetchall()
        if not {(table,) for table in _TABLES} <= set(tables):
            raise _damaged(self.name, "its tables are not the ones it was made with")
        jobs = self._database.execute("SELECT problem, plan, units, checksum FROM job").fetchall()
        if len(jobs) != 1 or jobs[0][3] != _checksum(b"", *jobs[0][:3]):
            raise _damaged(self.name, "its problem fails its checksum")
        problem, name, units, self._job_checksum = jobs[0]
        if name not in PLANS:
            raise InputError(
                f"{self.name} has the unit plan {quoted(name)}; it needs a newer queenkit, or the "
                "one that made it"
            )
        self.plan = stored_plan(name, problem)
        if self.plan.units != units:
            raise _damaged(
                self.name, f"it has {quoted(units)} units and its plan {self.plan.units}"
            )

    @contextmanager
    def _transaction(
        self, lock: str = "IMMEDIATE", wait: float = PATIENCE_SECONDS
    ) -> Iterator[None]:
        with _errors(self.name), self._database:
            self._database.execute(f"PRAGMA busy_timeout = {round(1000 * wait)}")
            self._database.execute(f"BEGIN {lock}")
            yield


@contextmanager
def reading(path: FilePath) -> Iterator[Checkpoint]:
    """An existing checkpoint as it stands now. A count may be writing it at the same time."""
    name = file_name(path)
    if not Path(name).exists():
        raise InputError(f"{name}: no such checkpoint")
    check_header(name)
    with ExitStack() as opened:
        for reads_left in reversed(range(_MOST_READS)):
            before = save_mark(name)
            try:
                with _errors(name):
                    checkpoint = Checkpoint(name, opened.enter_context(closing(snapshot(name))))
                break
            except InputError:
                # Where locks do not reach across nodes, a read during a save can look damaged.
                opened.close()
                if not reads_left or save_mark(name) == before:
                    raise
        yield checkpoint


@contextmanager
def writing(path: FilePath) -> Iterator[Checkpoint]:
    """A new or existing checkpoint for this process alone. It is saved however the block ends."""
    name = file_name(path)
    check_header(name)
    with locked(name), ExitStack() as opened:
        with _errors(name):
            checkpoint = Checkpoint(name, opened.enter_context(closing(open_to_write(name))))
        try:
            yield checkpoint
        except BaseException:
            checkpoint.save_within(SAVE_SECONDS)
            raise
        checkpoint.save_within(PATIENCE_SECONDS)


def _damaged(name: str, how: str) -> InputError:
    return InputError(f"{name} is damaged: {how}. It was left as it is; use a backup")


@contextmanager
def _errors(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise _damaged(name, "its text is garbled") from None
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if code & 255 in _DAMAGE:
            raise _damaged(name, quoted(str(error), 80)) from None
        if code & 255 == sqlite3.SQLITE_BUSY:
            raise _LockedError(f"another program is holding {name} open") from None
        if code == sqlite3.SQLITE_READONLY_DBMOVED:
            raise ResourceError(f"{name} was moved or deleted during the count") from None
        raise ResourceError(f"{name}: {error}. What it held is safe") from None


def _checksum(key: bytes, *fields: object) -> bytes:
    return blake2b("\n".join(map(str, fields)).encode(), digest_size=8, key=key).digest()
