"""Checkpoints where locks are local to a node or absent, and where a sync is slow."""

import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from support import queens

import queenkit as qk
from queenkit.counting import checkpoint
from queenkit.counting.checkpoint_file import Reader
from queenkit.counting.schedule import Counted
from queenkit.counting.shifts_plan import ShiftsPlan
from queenkit.work import Monitor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs LD_PRELOAD")

NO_LOCKS = ["ENOSYS", "ENOLCK", "EOPNOTSUPP"]


@pytest.fixture(scope="module")
def with_locks(tmp_path_factory):
    """The environment of a process on another node, whose locks are "node-local" or fail."""
    library = tmp_path_factory.mktemp("preload") / "file_system.so"
    source = Path(__file__).with_name("file_system.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return lambda kind: (
        os.environ | {"LD_PRELOAD": str(library), "FILE_LOCKS": str(getattr(errno, kind, 0))}
    )


@pytest.fixture
def saving(tmp_path):
    """A finished checkpoint, and a connection that is half-way through changing it."""
    path = tmp_path / "q.db"
    qk.count(10, checkpoint=path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        # With so small a cache, the changed pages reach the file before the commit.
        database.executescript(
            "PRAGMA cache_size = 1; BEGIN; DELETE FROM subtotals;"
            "CREATE TABLE padding AS SELECT zeroblob(1000000)"
        )
        yield path, database


@pytest.mark.parametrize("locks", ["node-local", "ENOLCK"])
def test_merge_on_another_node_leaves_a_save_alone(saving, with_locks, locks):
    path, database = saving
    done = queens("merge", path, env=with_locks(locks))
    assert (done.returncode, done.stdout) == (0, "724\n")
    database.execute("COMMIT")
    assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_merge_reads_what_a_crash_left_and_changes_nothing(saving, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    crashed = tmp_path / "crashed"
    crashed.mkdir()
    files = [Path(shutil.copy(file, crashed)) for file in tmp_path.glob("q.db*")]
    before = [file.read_bytes() for file in files]
    assert len(files) == 2
    assert qk.merge(crashed / "q.db").count == 724
    assert [file.read_bytes() for file in files] == before
    assert not list(scratch.iterdir())
    assert qk.count(10, checkpoint=crashed / "q.db") == 724


def test_a_count_resumes_after_a_crash_without_locks(saving, with_locks):
    path, _ = saving
    done = queens("count", 10, "--checkpoint", path, env=with_locks("ENOLCK"))
    assert (done.returncode, done.stdout) == (0, "724\n")
    assert not Path(f"{path}-journal").exists()


@pytest.mark.parametrize("locks", NO_LOCKS)
def test_a_count_needs_no_locks(locks, with_locks, tmp_path):
    path, environment = tmp_path / "q.db", with_locks(locks)
    assert queens("count", 10, "--checkpoint", path, env=environment).stdout == "724\n"
    assert [file.name for file in tmp_path.iterdir()] == ["q.db"]
    assert qk.merge(path).count == 724


@pytest.mark.parametrize("locks", ["node-local", "ENOLCK"])
def test_a_second_job_on_another_node_is_turned_away(locks, with_locks, tmp_path):
    with checkpoint.writing(path := tmp_path / "q.db", Monitor()):
        done = queens("count", 10, "--checkpoint", path, env=with_locks(locks))
    assert (done.returncode, done.stdout) == (4, "")
    assert "another process is counting" in done.stderr
    assert path.read_bytes() == b""


def test_a_job_takes_over_from_a_silent_node_which_then_saves_no_more(
    with_locks, tmp_path, monkeypatch
):
    monkeypatch.setattr(checkpoint, "LEASE_SECONDS", 1.0)
    path = tmp_path / "q.db"
    program = (
        "import os, signal, sys, queenkit, queenkit.counting.checkpoint as checkpoint\n"
        "checkpoint.LEASE_SECONDS = 1.0\n"
        "def progress(done, total):\n"
        "    if not done: os.kill(os.getpid(), signal.SIGSTOP)\n"
        "queenkit.count(10, checkpoint=sys.argv[1], progress=progress)"
    )
    command = [sys.executable, "-c", program, path]
    with subprocess.Popen(command, env=with_locks("node-local"), stderr=subprocess.PIPE) as job:
        try:
            os.waitpid(job.pid, os.WUNTRACED)
            with checkpoint.writing(path, Monitor()):
                job.send_signal(signal.SIGCONT)
                assert b"another process took over" in job.communicate(timeout=60)[1]
        finally:
            job.kill()
    assert qk.merge(path).units_done == 0
    assert qk.count(10, checkpoint=path) == 724


def test_an_empty_lock_file_from_a_crash_is_harmless(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "LEASE_SECONDS", 1.0)
    (tmp_path / "q.db.lock").touch()
    assert qk.count(10, checkpoint=tmp_path / "q.db") == 724
    assert [file.name for file in tmp_path.iterdir()] == ["q.db"]


def test_a_reader_gets_every_saved_unit_while_saves_go_on(tmp_path):
    order, saved, done = Random(1).sample(range(9000), 9000), [0], threading.Event()

    def keep_saving():
        for end in range(100, 9001, 100):
            file.add(Counted(dict.fromkeys(order[end - 100 : end], 1), 0))
            file.save(10)
            saved.append(end)
            time.sleep(0.003)
        done.set()

    with checkpoint.writing(tmp_path / "q.db", Monitor()) as file:
        file.begin(ShiftsPlan(qk.Problem(24)))
        threading.Thread(target=keep_saving, daemon=True).start()
        while not done.is_set():
            before = set(order[: saved[-1]])
            reader = Reader(tmp_path / "q.db", Monitor(60))
            assert before <= {unit for unit, _, _ in reader.subtotals(500)}


def test_counting_goes_on_during_a_slow_save(monkeypatch, tmp_path):
    save, waits = checkpoint.Checkpoint.save, []
    saving, counted = threading.Event(), threading.Event()

    def slow_save(self, patience):
        saving.set()
        waits.append(counted.wait(20))
        save(self, patience)

    def progress(done, total):
        saving.wait(20)
        if done == total:
            counted.set()

    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0.01)
    monkeypatch.setattr(checkpoint.Checkpoint, "save", slow_save)
    assert qk.count(11, method="search", checkpoint=tmp_path / "q.db", progress=progress) == 2680
    assert len(waits) > 1 and all(waits)
    assert qk.merge(tmp_path / "q.db").count == 2680
