"""Counting into a checkpoint: one process at a time, which saves on a thread of its own."""

import sqlite3
import time
import warnings
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock

from filelock import SoftFileLease, Timeout

from queenkit.background import Call
from queenkit.counting import checkpoint_file
from queenkit.counting.checkpoint_file import FilePath, LockedError, Reader, connect, explained
from queenkit.counting.plans import Plan
from queenkit.counting.schedule import Backlog, Counted, Shard
from queenkit.errors import InputError, ResourceError
from queenkit.problem import Problem
from queenkit.work import Monitor

SAVE_SECONDS = 0.4
PATIENCE_SECONDS = 10.0
LEASE_SECONDS = 10.0


class Checkpoint(Reader):
    """A checkpoint that is also open for writing, which `writing` gives."""

    def __init__(
        self, name: str, monitor: Monitor, database: sqlite3.Connection, lease: SoftFileLease
    ) -> None:
        with explained(name):
            database.execute(f"PRAGMA busy_timeout = {round(1000 * PATIENCE_SECONDS)}")
            database.execute("PRAGMA schema_version")  # Undoes a save that a crash cut short.
        super().__init__(name, monitor)
        self._database, self._lease = database, lease
        self._unsaved: deque[Counted] = deque()
        self._writing, self._closing = Lock(), Event()
        self._saving = Call[None]().start(self._keep_saving)

    def plan_for(self, problem: Problem, method: str | None) -> Plan | None:
        """A count that is resumed keeps the plan with which it began."""
        if (plan := self.plan) and plan.problem != problem:
            raise InputError(f"{self.name} counts {plan.problem}, not {problem}; name another file")
        if plan and method not in (None, plan.method):
            raise InputError(
                f"{self.name} was begun by {plan.method}; resume by that, or name no method"
            )
        return plan

    def begin(self, plan: Plan, shards: Collection[Shard] = ()) -> None:
        """Write the plan and the shards, unless the file has them."""
        if self.plan and set(shards) <= set(self.shards):
            return
        with self._transaction(PATIENCE_SECONDS) as database:
            if self.plan is None:
                self.plan, self._key = plan, checkpoint_file.write_job(database, plan)
            database.executemany("INSERT OR IGNORE INTO shards VALUES (?, ?)", shards)

    def resume(self, backlog: Backlog) -> None:
        for read, (unit, subtotal, _) in enumerate(self.subtotals(), 1):
            if unit in backlog.units:
                backlog.skip(unit, subtotal)
            if read % checkpoint_file.PAGE_ROWS == 0:
                self._monitor.report(read)

    def add(self, counted: Counted) -> None:
        self._unsaved.append(counted)
        if self._saving.done():
            self._saving.result()  # Raises what ended the saving.

    def save(self, patience: float) -> None:
        """Raises LockedError if another program holds the file for longer than `patience`."""
        if not self._unsaved:
            return
        try:
            with self._transaction(patience) as database:
                batches = self._unsaved.copy()  # The count may add more meanwhile.
                checkpoint_file.write_units(database, self._key, batches)
                database.commit()
                for _ in batches:
                    self._unsaved.popleft()
        except LockedError as error:
            units = sum(len(batch.subtotals) for batch in self._unsaved.copy())
            raise LockedError(f"{error}, so the last {units:,} units were not saved") from None

    def close(self, patience: float) -> None:
        self._closing.set()
        self._saving.exception()  # Waits for a save that is under way. One that failed is retried.
        self.save(patience)

    def _keep_saving(self) -> None:
        """A program that is reading the file only puts the save off, and the count goes on."""
        saved_at, has_warned = time.monotonic(), False
        while not self._closing.wait(SAVE_SECONDS):
            try:
                self.save(SAVE_SECONDS / 10)
                saved_at, has_warned = time.monotonic(), False
            except LockedError:
                if time.monotonic() - saved_at > PATIENCE_SECONDS and not has_warned:
                    has_warned = True
                    held = f"another program is holding {self.name} open"
                    warnings.warn(f"{held}; nothing is saved until it stops", RuntimeWarning, 1)

    @contextmanager
    def _transaction(self, patience: float) -> Iterator[sqlite3.Connection]:
        with self._writing, explained(self.name), self._database:
            if (owner := self._lease.owner) and owner.token != self._lease.token:
                raise ResourceError(
                    f"another process took over {self.name} while this one was held up"
                )
            self._database.execute(f"PRAGMA busy_timeout = {round(1000 * patience)}")
            self._database.execute("BEGIN EXCLUSIVE")
            yield self._database


@contextmanager
def writing(path: FilePath, monitor: Monitor) -> Iterator[Checkpoint]:
    """A new or existing checkpoint for this process alone. It is saved however the block ends."""
    name = checkpoint_file.checked_name(path)
    with _leased(name, monitor) as lease, closing(_open_to_write(name, lease)) as database:
        checkpoint, patience = Checkpoint(name, monitor, database, lease), SAVE_SECONDS
        try:
            yield checkpoint
            patience = PATIENCE_SECONDS  # Only a count that was not stopped waits long.
        finally:
            checkpoint.close(patience)


@contextmanager
def _leased(name: str, monitor: Monitor) -> Iterator[SoftFileLease]:
    """The lock is a file that its holder keeps touching, which all nodes of a cluster can see.

    filelock takes it over once it is no longer touched, or its holder on this node has died.
    """
    path = Path(f"{Path(name).resolve()}.lock")
    lease = SoftFileLease(
        path,
        lease_duration=LEASE_SECONDS,
        heartbeat_interval=LEASE_SECONDS / 10,
        thread_local=False,
    )
    touches, started = set(), time.monotonic()
    with explained(name):
        while True:
            with suppress(Timeout):
                lease.acquire(timeout=0.05)
                break
            monitor.check()
            with suppress(FileNotFoundError):
                record = path.read_bytes()  # Opening it makes NFS ask the server for its time.
                touches.add(path.stat().st_mtime_ns)
                # filelock never takes over an empty file, which a crash can leave.
                if not record and time.monotonic() - started > LEASE_SECONDS / 10:
                    path.unlink()
            if len(touches) > 1 or time.monotonic() - started > 2 * LEASE_SECONDS:
                raise ResourceError(
                    f"another process is counting into {name}; to share the work, give each its "
                    f"own shard and checkpoint. If none is, delete {path.name}"
                )
    try:
        yield lease
    finally:
        lease.release()


def _open_to_write(name: str, lease: SoftFileLease) -> sqlite3.Connection:
    """With SQLite's own locks where they work, since those keep database browsers in step.

    SQLite takes the ENOLCK of NFS for a busy file, so they are tried on one that nobody locks.
    """
    has_locks = True
    try:
        with closing(connect(Path(lease.lock_file), "mode=ro")) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        has_locks = error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
    with explained(name):
        return connect(Path(name).resolve(), "" if has_locks else checkpoint_file.WITHOUT_LOCKS)
