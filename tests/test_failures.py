"""Exit status 1 means "no solution", so no failure may end in it, or leave anything behind."""

import copy
import os
import pickle
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import click
import in_process
import pytest
from support import QUEENS

import queenkit as qk
from queenkit import cli
from queenkit.cli import clock
from queenkit.work import Monitor

FAILING_IMPORT = """
import sys
class Failing:
    def find_spec(self, name, *_):
        if name == {module!r}:
            {statement}
sys.meta_path.insert(0, Failing())
from queenkit.__main__ import main
main()
"""


@pytest.mark.parametrize("module", ["click", "queenkit.engines.solving"])
@pytest.mark.parametrize(
    ("statement", "status"), [("raise KeyboardInterrupt", 130), ("raise ZeroDivisionError", 4)]
)
def test_a_failure_during_start_up(module, statement, status):
    program = FAILING_IMPORT.format(module=module, statement=statement)
    command = [sys.executable, "-c", program, "solve", "8"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status
    assert "Traceback" not in done.stderr


@pytest.fixture
def into_closed_pipe(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "right").write_text("2 4 1 3\n")
    (tmp_path / "wrong").write_text("1 2 3 4\n")
    reader, writer = os.pipe()
    os.close(reader)

    def run(command, errors_too=False):
        streams = {"stdout": writer, "stderr": writer if errors_too else subprocess.PIPE}
        return subprocess.run([*QUEENS, *command.split()], cwd=tmp_path, timeout=60, **streams)

    yield run
    os.close(writer)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("--help", 0),
        ("solve 8", 0),
        ("list 20", 0),
        ("count 8", 0),
        ("verify right", 0),
        ("verify wrong", 1),
        ("verify wrong right", 1),
        ("score wrong --problem 4", 1),
        ("explain 3", 1),
        ("explain 3 -o /dev/stdout", 141),
    ],
)
def test_a_closed_pipe_leaves_the_verdict(into_closed_pipe, command, status):
    done = into_closed_pipe(command)
    assert (done.returncode, done.stderr) == (status, b"")


@pytest.mark.parametrize(("command", "status"), [("solve 3", 1), ("solve none", 2)])
def test_messages_may_go_to_the_closed_pipe_too(into_closed_pipe, command, status):
    assert into_closed_pipe(command, errors_too=True).returncode == status


@pytest.mark.skipif(not os.path.lexists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("command", ["solve", "count"])
def test_a_full_disk_behind_standard_output_is_one_error(command):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*QUEENS, command, "8"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (4, b"queens: No space left on device\n")


def test_a_pipe_gets_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "Łukasz").write_text("2 4 1 3\n")
    command, windows = [*QUEENS, "verify", "Łukasz", "Łukasz"], {"PYTHONIOENCODING": "cp1252"}
    assert "Łukasz".encode() in subprocess.check_output(
        command, cwd=tmp_path, env=os.environ | windows
    )


@pytest.mark.parametrize("name", cli.COMMANDS)
@pytest.mark.parametrize(
    "url",
    [
        "postgresql://app:S3cret@127.0.0.1/db",
        f"mariadb://app:S3cret{'x' * 200}/@'S3cret@127.0.0.1",
        "postgresql:///db?password=S3cret",
    ],
    ids=["plain", "long", "option"],
)
def test_no_password_is_shown_wherever_a_url_lands(name, url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = cli.queens.get_command(None, name)
    flags = [each.opts[0] for each in command.params if each.opts[0].startswith("-")]
    # These two would connect.
    places = [[flag] for flag in flags if flag not in ("--db", "--scheduler")]
    for arguments in [url], [name, url, url], *([name, 4, *at, url] for at in [[], *places]):
        done = in_process.queens(*arguments)
        assert "S3cret" not in done.stdout + done.stderr, arguments


def test_a_url_is_not_taken_for_a_file():
    done = in_process.queens("sql", 4, "-o", "mariadb://app:S3cret@127.0.0.1")
    assert done.stderr == "queens: 'mariadb://app:***@127.0.0.1' is a URL, not a file\n"


def test_the_library_hides_a_misplaced_password_too():
    url = "postgresql://app:S3cret@127.0.0.1/db"
    for call in (qk.sql.count, qk.read_problem, partial(qk.write, [0])):
        with pytest.raises(qk.InputError, match=r"app:\*\*\*@") as caught:
            call(url)
        assert "S3cret" not in repr(caught.value)


def test_the_time_limit_ends_the_wait_for_a_problem():
    command = [*QUEENS, "solve", "-", "--timeout", "0.1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.wait(30) == 3


def test_the_time_limit_ends_code_that_never_looks_at_the_clock():
    started, context = time.monotonic(), click.Context(cli.queens)
    context.meta["clock"] = Monitor(0.2)
    with context, pytest.raises(qk.UnfinishedError), clock.interrupting_at_limit():
        while time.monotonic() < started + 30:
            pass


@pytest.mark.parametrize(
    ("command", "function"),
    [("explain", "explain"), ("draw", "draw"), ("verify --problem", "audit")],
)
def test_reading_a_problem_counts_against_the_time_limit(command, function, tmp_path, monkeypatch):
    def read_slowly(*_, **__):
        clock.monitor()._started -= 40
        return qk.Problem(4)

    def give_up(*_, timeout, **__):
        raise qk.UnfinishedError(timeout)

    (tmp_path / "problem").touch()
    monkeypatch.setattr(qk, "read_problem", read_slowly)
    monkeypatch.setattr(f"queenkit.cli.{command.split()[0]}.{function}", give_up)
    done = in_process.queens(*command.split(), tmp_path / "problem", "--pick=1", "--timeout=100")
    assert 0 < float(done.stderr.split()[-1]) <= 60


def test_a_closed_standard_error_is_no_failure():
    done = subprocess.run(
        [*QUEENS, "solve", "4"], stdout=subprocess.PIPE, preexec_fn=lambda: os.close(2)
    )
    assert (done.returncode, done.stdout) == (0, b"2 4 1 3\n")


def test_the_help_lists_the_commands_after_one_has_run():
    assert in_process.queens("list", 4).returncode == 0
    assert "List the solutions" in in_process.queens("--help").stdout


KILLED_WHILE_WRITING = """
import os, sys, queenkit as qk
if sys.argv[2] == "named":
    del os.O_TMPFILE
qk.write(qk.solve(10**6), sys.argv[1], progress=lambda *_: os.kill(os.getpid(), 9))
"""


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="only Linux has unnamed files")
@pytest.mark.parametrize(("kind", "left"), [("unnamed", 0), ("named", 1)])
def test_kill_9_leaves_nothing_hidden(kind, left, tmp_path):
    target = tmp_path / "q.txt"
    target.write_text("old")
    done = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, target, kind])
    assert (done.returncode, target.read_text()) == (-9, "old")
    assert len(list(tmp_path.iterdir())) - 1 == len(list(tmp_path.glob("q.txt.*.partial"))) == left


def test_a_file_system_without_unnamed_files_is_written_too(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    qk.write(qk.solve(4), tmp_path / "q.txt")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["2 4 1 3\n"]


@pytest.mark.parametrize("limit", [None, 10**15])
@pytest.mark.parametrize("problem", [qk.Problem(32), qk.Problem(30, queens=["a1"])], ids=repr)
def test_another_thread_may_close_a_stream(problem, limit):
    before, stream = threading.active_count(), qk.solutions(problem, limit=limit, timeout=30)
    reader = threading.Thread(target=lambda: sum(1 for _ in stream.batches()))
    reader.start()
    time.sleep(0.1)
    stream.close()
    reader.join(10)
    assert threading.active_count() == before
    assert list(stream) == []


@pytest.mark.parametrize("rows", [slice(5, 9), slice(None, None, -30_000), slice(3, 3)], ids=str)
@pytest.mark.parametrize("seed", [None, 1], ids=["formula", "stored"])
def test_a_slice_is_pickled_and_copied_without_its_board(rows, seed, tmp_path):
    part = qk.solve(100_000, seed=seed)[rows]
    assert len(pickle.dumps(part)) < 500
    for twin in (pickle.loads(pickle.dumps(part)), copy.copy(part), copy.deepcopy(part)):
        assert (type(twin), twin, list(twin[1:])) == (qk.Rows, part, list(part)[1:])
