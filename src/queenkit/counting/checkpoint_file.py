"""The format of a checkpoint, and reading one. docs/checkpoints.md describes the format.

A reader takes no lock, since on a cluster locks may hold only within a node, or not at all. It
reads a few rows at a time, and reads them again if a save came between. A save only adds rows, so
the reader gets all that were there when it began, and perhaps some more.
"""

import os
import shutil
import sqlite3
import time
import weakref
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, TypeVar
from urllib.parse import quote

from queenkit.background import Call
from queenkit.counting.plans import PLANS, Plan, stored_plan
from queenkit.counting.schedule import Counted, Shard
from queenkit.errors import InputError, ResourceError, quoted
from queenkit.formats.instances import problem_to_json
from queenkit.work import Monitor

FilePath = str | os.PathLike[str]
Result = TypeVar("Result")

_FORMAT_VERSION = 1
_APPLICATION_ID = b"QKIT"
_TABLES = (
    "CREATE TABLE job (problem TEXT NOT NULL, plan TEXT NOT NULL, units INTEGER NOT NULL,"
    " checksum BLOB NOT NULL)",
    # Text, because a subtotal may pass 2^63.
    "CREATE TABLE subtotals (unit INTEGER PRIMARY KEY, subtotal TEXT NOT NULL,"
    " checksum BLOB NOT NULL)",
    "CREATE TABLE shards (shard INTEGER, shards INTEGER, PRIMARY KEY (shard, shards))",
)
WITHOUT_LOCKS = "vfs=win32-none" if os.name == "nt" else "vfs=unix-none"
PAGE_ROWS = 20_000

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_USUAL_SAVE_SECONDS = 0.5


class LockedError(ResourceError):
    """Another program has the file locked."""


class Reader:
    """A checkpoint that a count may be writing. It is never changed, and not held open.

    `plan` is None until a count has begun in it. `shards` are those that were begun in it.
    `timed_units` of its units took `seconds` of one core.
    """

    def __init__(self, path: FilePath, monitor: Monitor) -> None:
        self.name, self._monitor = checked_name(path), monitor
        self._path = Path(self.name).resolve()
        if not self._path.exists():
            raise InputError(f"{self.name}: no such checkpoint")
        self.plan: Plan | None = None
        self.shards: list[Shard] = []
        self._key, self.timed_units, self.seconds = b"", 0.0, 0.0
        self._between_saves(self._read_job)
        # Checksums cannot show that rows are lost. This check takes too long to fit between two
        # saves, but a count that is saving has made it itself. SQLite 3.40 cannot interrupt it.
        with explained(self.name):
            before = journal, _ = _save_mark(self._path)
            is_sound = Call[bool]().start(self._has_sound_pages).wait(monitor.check).result()
            if not is_sound and not journal and _save_mark(self._path) == before:
                raise _damaged(self.name, "its pages do not add up")

    def subtotals(self, page_rows: int = PAGE_ROWS) -> Iterator[tuple[int, int, str]]:
        """Every stored unit in order, with its checked subtotal and the name of this file."""
        last, checksum = -1, _checksummer(self._key)

        def next_page(database: sqlite3.Connection) -> list[Any]:
            query = "SELECT * FROM subtotals WHERE unit > ? ORDER BY unit LIMIT ?"
            return database.execute(query, (last, page_rows)).fetchall()

        while self.plan and (rows := self._between_saves(next_page)):
            for unit, subtotal, stored in rows:
                if unit <= last or stored != checksum(f"{unit}\n{subtotal}"):
                    raise _damaged(self.name, f"unit {unit} fails its checksum")
                last = unit
                yield unit, int(subtotal), self.name

    def _read_job(self, database: sqlite3.Connection) -> None:
        if database.execute("PRAGMA page_count").fetchone() == (0,):
            return
        tables = dict(database.execute("SELECT name, sql FROM sqlite_master"))
        if not set(_TABLES) <= set(tables.values()):
            raise _damaged(self.name, "its tables are not the ones it was made with")
        jobs = database.execute("SELECT problem, plan, units, checksum FROM job").fetchall()
        if len(jobs) != 1 or jobs[0][3] != _job_checksum(*jobs[0][:3]):
            raise _damaged(self.name, "its problem fails its checksum")
        problem, name, units, self._key = jobs[0]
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
        query = "SELECT * FROM shards WHERE shards > 0 AND typeof(shards) = 'integer'"
        self.shards = database.execute(query).fetchall()
        if "timing" in tables:
            query = "SELECT total(units), total(seconds) FROM timing WHERE seconds < 1e18"
            self.timed_units, self.seconds = database.execute(query).fetchone()

    def _has_sound_pages(self) -> bool:
        with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect(self._path)) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
        return False

    def _between_saves(self, read: Callable[[sqlite3.Connection], Result]) -> Result:
        while True:
            self._monitor.check()
            with explained(self.name):
                before = journal, _ = _save_mark(self._path)
                if journal:
                    self._outwait_or_undo_save(before)
                    continue
                try:
                    with closing(connect(self._path)) as database:
                        result = read(database)
                    if _save_mark(self._path) == before:
                        return result
                except (sqlite3.Error, UnicodeDecodeError, InputError):
                    if _save_mark(self._path) == before:
                        raise

    def _outwait_or_undo_save(self, mark: object) -> None:
        """A journal that stays is from a crash, or from a slow save. To roll it back would end the
        count that is saving, so that is done on a copy, which is read from then on.
        """
        for _ in range(30):
            time.sleep(_USUAL_SAVE_SECONDS / 30)
            if _save_mark(self._path) != mark:
                return
        copy = Path(mkdtemp(prefix="queenkit-"), "checkpoint")
        remove_copy = weakref.finalize(self, shutil.rmtree, copy.parent, ignore_errors=True)
        with suppress(FileNotFoundError):
            shutil.copyfile(self._path, copy)
            shutil.copyfile(_journal(self._path), _journal(copy))
        if _save_mark(self._path) != mark:
            remove_copy()
            return
        with closing(connect(copy, WITHOUT_LOCKS)) as database:
            database.execute("PRAGMA schema_version")  # SQLite rolls back at the first read.
        _journal(copy).unlink(missing_ok=True)
        self._path = copy


def connect(path: Path, options: str = "immutable=1") -> sqlite3.Connection:
    # Path.as_uri would make a host of a Windows share's server, which SQLite refuses.
    address = f"file:{quote(bytes(path), '')}?{options}"
    return sqlite3.connect(
        address, timeout=0, isolation_level=None, check_same_thread=False, uri=True
    )


def write_job(database: sqlite3.Connection, plan: Plan) -> bytes:
    """Make a checkpoint of an empty database, and return the key of its checksums."""
    job = (problem_to_json(plan.problem), plan.name, plan.units)
    database.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
    database.execute(f"PRAGMA user_version = {_FORMAT_VERSION}")
    for table in _TABLES:
        database.execute(table)
    database.execute("INSERT INTO job VALUES (?, ?, ?, ?)", (*job, key := _job_checksum(*job)))
    return key


def write_units(database: sqlite3.Connection, key: bytes, batches: Collection[Counted]) -> None:
    checksum = _checksummer(key)
    units = [entry for batch in batches for entry in batch.subtotals.items()]
    rows = ((unit, str(subtotal), checksum(f"{unit}\n{subtotal}")) for unit, subtotal in units)
    # A unit can come twice: from files that overlap, or by Ctrl-C after a commit.
    database.executemany("INSERT OR IGNORE INTO subtotals VALUES (?, ?, ?)", rows)
    if seconds := sum(batch.seconds for batch in batches):
        database.execute("CREATE TABLE IF NOT EXISTS timing AS SELECT 0 units, 0.0 seconds")
        update = "UPDATE timing SET units = units + ?, seconds = seconds + ?"
        database.execute(update, (len(units), seconds))


def checked_name(path: FilePath) -> str:
    """Refuse all but a checkpoint, or a place for one, before SQLite can write to it."""
    if not isinstance(path, str | os.PathLike) or (name := os.fsdecode(path)) in ("", "-"):
        raise InputError(f"a checkpoint must be the path of a file, not {quoted(path)}")
    with explained(name):
        if not (file := Path(name)).exists() and file.absolute().parent.is_dir():
            return name
        if not file.is_file():
            raise InputError(f"{name} is not a file in a folder that exists")
        header = _header(file)
    if header and (header[:16], header[68:72]) != (b"SQLite format 3\0", _APPLICATION_ID):
        raise InputError(f"{name} is not a queenkit checkpoint, and was left as it is")
    if header and (version := int.from_bytes(header[60:64])) != _FORMAT_VERSION:
        raise InputError(f"{name} has checkpoint format {version}; it needs a newer queenkit")
    return name


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn the errors of SQLite and of the system into ours."""
    try:
        yield
    except UnicodeDecodeError:
        raise _damaged(name, "its text is garbled") from None
    except OSError as error:
        raise ResourceError(f"{error.filename or name}: {error.strerror}") from None
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if code & 255 in _DAMAGE:
            raise _damaged(name, quoted(str(error), 80)) from None
        if code & 255 == sqlite3.SQLITE_BUSY:
            raise LockedError(f"another program is holding {name} open") from None
        if code == sqlite3.SQLITE_READONLY_DBMOVED:
            raise ResourceError(f"{name} was moved or deleted during the count") from None
        raise ResourceError(f"{name}: {error}. What it held is safe") from None


def _checksummer(key: bytes) -> Callable[[str], bytes]:
    keyed = blake2b(digest_size=8, key=key)

    def checksum(text: str) -> bytes:
        state = keyed.copy()
        state.update(text.encode())
        return state.digest()

    return checksum


def _job_checksum(problem: str, plan: str, units: int) -> bytes:
    return _checksummer(b"")(f"{problem}\n{plan}\n{units}")


def _damaged(name: str, how: str) -> InputError:
    return InputError(f"{name} is damaged: {how}. It was left as it is; use a backup")


def _save_mark(path: Path) -> tuple[tuple[int, int] | None, bytes]:
    """The journal's time and size, if there is one, and the header, which counts the saves."""
    try:
        journal = _journal(path).stat()
    except FileNotFoundError:
        return None, _header(path)
    return (journal.st_mtime_ns, journal.st_size), _header(path)


def _journal(path: Path) -> Path:
    return Path(f"{path}-journal")


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)
