"""A checkpoint survives anything, and is never mistaken for something else."""

import hashlib
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path
from subprocess import PIPE

import pytest
from support import QUEENS, queens

import queenkit as qk
from queenkit.counting import checkpoint
from queenkit.counting.checkpoint import writing
from queenkit.counting.plans import HalvesPlan
from queenkit.counting.schedule import Counted
from queenkit.counting.search_plan import SearchPlan
from queenkit.counting.shifts_plan import ShiftsPlan
from queenkit.work import Monitor

STORED = Path(__file__).with_name("stored")


def change(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def units_done(path):
    with suppress(qk.InputError):  # The file may not be there yet.
        return qk.merge(path).units_done
    return 0


def count_until_saved(path):
    """A running count of 19, some time after it has saved more than the file had."""
    before, deadline = units_done(path), time.monotonic() + 60
    command = [*QUEENS, "count", "19", "--threads", "1", "--checkpoint", path]
    slowly = os.environ | {"QUEENKIT_ISA": "portable"}
    process = subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True, env=slowly)
    while units_done(path) == before and process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.02)
    return process


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("format-1-halves", qk.Problem(17)),
        ("format-1-shifts", qk.Problem(16)),
        ("format-1-search", qk.Problem(11)),
        ("format-1-torus", qk.Problem(11, queens=["f2"], blocked=["a1", "c4"], toroidal=True)),
        ("format-1-given", qk.Problem(14, queens=["f2"], blocked=["a1", "c4"])),
        ("release-1.1-shifts", qk.Problem(17)),
        ("release-1.1-torus", qk.Problem(13, toroidal=True)),
    ],
)
def test_a_format_1_file_is_finished_whole(name, problem, tmp_path, isa):
    path = shutil.copy(STORED / f"{name}.db", tmp_path)
    before = qk.merge(path)
    assert before.problem == problem
    assert 0 < before.units_done < before.units
    reports = []
    resumed = qk.count(problem, checkpoint=path, progress=lambda *report: reports.append(report))
    assert resumed == qk.count(problem)
    assert (reports[0], reports[-1]) == ((before.units_done, before.units), (before.units,) * 2)


def test_the_released_plans_never_change():
    """Stored subtotals belong to these very units. A different plan needs a new name."""
    digest = hashlib.sha256()
    for size in (*range(1, 11), *range(19, 26), 29):
        for problem in (qk.Problem(size), qk.Problem(size, queens=[(size // 3, 0)])):
            halves = HalvesPlan(problem)
            for unit in range(0, halves.units, halves.units // 3 + 1):
                tile = [[tuple(share) for share in kind] for kind in halves.tile(unit)[:4]]
                digest.update(repr((halves.units, tile, halves.tile(unit).column_weights)).encode())
        for toroidal in (False, True):
            for given in ([], [(size // 3, 0)]):
                rows = SearchPlan(qk.Problem(size, queens=given, toroidal=toroidal))
                for unit in range(0, rows.units, rows.units // 7 + 1):
                    digest.update(repr((rows.units, tuple(rows.part(unit)))).encode())
    assert digest.hexdigest()[:16] == "3530642a5cbee00e"


@pytest.mark.parametrize(
    ("cycles", "expected"), [(False, "5acdfc5f5f6e8daf"), (True, "a726f17c4d9343b9")]
)
def test_the_plans_of_shifts_never_change(cycles, expected):
    digest = hashlib.sha256()
    for size in range(1, 33, 1 + cycles):
        plan = ShiftsPlan(qk.Problem(size), cycles=cycles)
        for unit in range(0, plan.units, plan.units // 5 + 1):
            walk = [[tuple(entry) for entry in kind] for kind in plan.walk(unit)]
            digest.update(repr((plan.units, walk)).encode())
    assert digest.hexdigest()[:16] == expected


def test_kills_at_random_moments_lose_nothing_that_was_saved(tmp_path):
    path, generator = tmp_path / "q.db", random.Random(7)
    saved = [0]
    for ending in (signal.SIGKILL, signal.SIGTERM, signal.SIGKILL):
        with count_until_saved(path) as process:
            time.sleep(generator.random() / 10)
            process.send_signal(ending)
            output, errors = process.communicate(timeout=20)
        assert not output
        if ending == signal.SIGTERM:
            assert process.returncode == 130
            assert "Run the same command" in errors
        saved.append(units_done(path))
    assert saved == sorted(set(saved))
    finished = queens("count", 19, "--checkpoint", path)
    assert finished.stdout == "4968057848\n"
    assert finished.stderr.startswith(f"Resuming: {saved[-1]} of ")
    assert [file.name for file in tmp_path.iterdir()] == ["q.db"]


def test_a_save_that_was_cut_short_is_undone(tmp_path):
    path = shutil.copy(STORED / "format-1-search.db", tmp_path / "q.db")
    before = qk.merge(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(
            "PRAGMA cache_size = 1; BEGIN; UPDATE subtotals SET subtotal = hex(zeroblob(900))"
        )
        for suffix in ("", "-journal"):
            shutil.copy(f"{path}{suffix}", tmp_path / f"cut.db{suffix}")
    assert (tmp_path / "cut.db").stat().st_size > path.stat().st_size
    assert qk.merge(tmp_path / "cut.db").subtotal == before.subtotal


def test_a_full_disk_is_an_error_and_the_count_goes_on_later(tmp_path):
    path = shutil.copy(STORED / "format-1-search.db", tmp_path / "q.db")
    before, room = qk.merge(path), path.stat().st_size

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = queens("count", 11, "--checkpoint", path, preexec_fn=limit_files)
    assert (done.returncode, done.stdout) == (4, "")
    assert qk.merge(path).subtotal == before.subtotal
    assert qk.count(11, checkpoint=path) == 2680


def test_a_second_process_is_turned_away_but_may_look(tmp_path):
    path = shutil.copy(STORED / "format-1-search.db", tmp_path / "q.db")
    (tmp_path / "link.db").symlink_to(path)
    with writing(path, Monitor()):
        done = queens("count", 11, "--checkpoint", tmp_path / "link.db")
        assert (done.returncode, done.stdout) == (4, "")
        assert "another process" in done.stderr
        assert queens("merge", path).returncode == 3
    assert qk.count(11, checkpoint=path) == 2680


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda p: p.write_text("my thesis\n"), "not a queenkit checkpoint"),
        (lambda p: change(p, "PRAGMA application_id = 7"), "not a queenkit checkpoint"),
        (lambda p: change(p, "PRAGMA user_version = 2"), "newer queenkit"),
        (lambda p: change(p, "UPDATE subtotals SET subtotal = '5' WHERE unit = 4"), "unit 4"),
        (lambda p: change(p, "UPDATE subtotals SET unit = 3 WHERE unit = 4"), "unit 3"),
        (lambda p: change(p, "UPDATE job SET plan = 'halves-1'"), "damaged"),
        (lambda p: change(p, "DROP TABLE subtotals"), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes()[:9000]), "damaged"),
        (lambda p: overwrite(p, 8192, b"\xff" * 64), "damaged"),
        (lambda p: shutil.copy(STORED / "format-1-halves.db", p), r"counts Problem\(17\)"),
    ],
)
def test_a_wrong_file_is_refused_and_left_untouched(spoil, reason, tmp_path):
    path = shutil.copy(STORED / "format-1-search.db", tmp_path / "q.db")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(qk.InputError, match=reason):
        qk.count(11, checkpoint=path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_no_flipped_bit_changes_a_subtotal(tmp_path):
    whole, path = (STORED / "format-1-halves.db").read_bytes(), tmp_path / "q.db"
    path.write_bytes(whole)
    stored = qk.merge(path)
    used = [offset for offset, byte in enumerate(whole) if byte]
    refused, generator = 0, random.Random(1)
    for offset in generator.sample(used, 300):
        path.write_bytes(whole)
        overwrite(path, offset, bytes([whole[offset] ^ 1 << generator.randrange(8)]))
        try:
            assert qk.merge(path).subtotal == stored.subtotal
        except qk.InputError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize(
    "arguments",
    [
        "count 8 --checkpoint .",
        "count 8 --checkpoint no/such.db",
        "count 8 --checkpoint q.db -o q.db",
        "count 40 --place a1 --checkpoint q.db",
        "merge q.db",
    ],
)
def test_bad_paths_are_refused_before_a_file_is_made(arguments, tmp_path):
    assert queens(*arguments.split(), cwd=tmp_path).returncode == 2
    assert not list(tmp_path.iterdir())


def test_a_count_keeps_the_method_it_began_with(tmp_path):
    qk.tally(12, method="search", shard=(0, 2), checkpoint=tmp_path / "q.db")
    with pytest.raises(qk.InputError, match="begun by search"):
        qk.count(12, method="halves", checkpoint=tmp_path / "q.db")
    result = qk.tally(12, unique=True, checkpoint=tmp_path / "q.db")
    assert (result.count, result.method) == (1787, "search")


def test_a_program_that_holds_the_file_only_puts_saving_off(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0.01)
    monkeypatch.setattr(checkpoint, "PATIENCE_SECONDS", 0)
    path, plan = tmp_path / "q.db", HalvesPlan(qk.Problem(14))
    with writing(path, Monitor()) as file, closing(sqlite3.connect(path)) as browser:
        file.begin(plan)
        browser.execute("BEGIN")
        browser.execute("SELECT * FROM subtotals").fetchall()
        with pytest.warns(RuntimeWarning, match="nothing is saved until") as warned:
            file.add(Counted({0: 5, 1: 7}, 0))
            deadline = time.monotonic() + 30
            while not warned and time.monotonic() < deadline:  # Another thread tries the save.
                time.sleep(0.01)
        with pytest.raises(qk.ResourceError, match="the last 2 units were not saved"):
            file.save(0)
        browser.rollback()
    assert qk.merge(path).subtotal == 12


def test_a_deleted_file_is_not_called_safe(tmp_path):
    path = tmp_path / "q.db"
    with pytest.raises(qk.ResourceError, match="moved or deleted"):
        qk.count(12, checkpoint=path, progress=lambda *_: path.unlink(missing_ok=True))
