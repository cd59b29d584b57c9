"""What differs from one system to the next. Every wheel runs these, on Windows and macOS too."""

import os
import sqlite3
import sys
import time
from contextlib import closing, suppress
from subprocess import PIPE, Popen, run

import pytest
from PIL import Image
from support import QUEENS, queens

import queenkit as qk

ODD_NAME = "Dámy ♛ #1 50%"


@pytest.fixture(autouse=True)
def in_an_oddly_named_folder(tmp_path, monkeypatch):
    (tmp_path / ODD_NAME).mkdir()
    monkeypatch.chdir(tmp_path / ODD_NAME)
    for name in ("PYTHONUNBUFFERED", "PYTHONIOENCODING", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)


def test_a_killed_count_resumes():
    slowly = os.environ | {"QUEENKIT_ISA": "portable"}
    command = [*QUEENS, "count", "19", "--threads", "1", "--checkpoint", "q.db"]
    saved = 0
    with Popen(command, stdout=PIPE, env=slowly) as process:
        while not saved and process.poll() is None:
            time.sleep(0.05)
            with suppress(qk.InputError):  # The file may not be there yet.
                saved = qk.merge("q.db").units_done
        process.kill()
        assert not process.stdout.read()
    resumed = queens("count", 19, "--checkpoint", "q.db")
    assert resumed.stdout == "4968057848\n"
    assert "Resuming" in resumed.stderr
    assert os.listdir() == ["q.db"]  # noqa: PTH208


def test_a_pipe_gets_utf8_and_line_feeds():
    assert queens("solve", 4, stdin=b"", text=False).stdout == b"2 4 1 3\n"
    queens("solve", 4, "-o", ODD_NAME)
    printed = queens("verify", ODD_NAME, ODD_NAME, stdin=b"", text=False).stdout
    assert ODD_NAME.encode() in printed
    assert b"\r" not in printed


def test_binary_data_passes_through_pipes():
    # Column 26 is the byte that ends a text file on Windows, and 10 and 13 are line ends.
    packed = queens("solve", 30, "--format", "npy", stdin=b"", text=False).stdout
    assert queens("convert", stdin=packed, text=False).stdout.decode() == queens("solve", 30).stdout


def test_a_closed_pipe_ends_a_listing_in_silence():
    with Popen([*QUEENS, "list", "20"], stdout=PIPE, stderr=PIPE) as process:
        assert len(process.stdout.readline().split()) == 20
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_file_is_replaced_and_the_null_device_is_not():
    for size in (4, 6):
        assert queens("solve", size, "-o", "q.txt").returncode == 0
    assert queens("solve", 8, "-o", os.devnull).returncode == 0
    assert queens("convert", "q.txt", "-o", "q.txt").returncode == 2
    assert queens("convert", "q.txt").stdout == "2 4 6 1 3 5\n"
    assert os.listdir() == ["q.txt"]  # noqa: PTH208


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps an open file in its place")
def test_a_file_that_a_program_holds_open_is_kept():
    queens("solve", 4, "-o", "q.txt")
    with open("q.txt") as held:  # noqa: PTH123
        refused = queens("solve", 6, "-o", "q.txt")
        assert held.read() == "2 4 1 3\n"
    assert (refused.returncode, "cannot write q.txt" in refused.stderr) == (4, True)


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell expands them")
def test_wildcards_are_expanded():
    queens("solve", 4, "-o", "first.txt")
    queens("solve", 6, "-o", "second.txt")
    assert "second.txt" in queens("verify", "*.txt").stdout


def test_a_time_limit_ends_the_work():
    assert queens("count", 26, "--timeout", 0.3).returncode == 3


def test_a_time_limit_ends_the_wait_for_input():
    with Popen([*QUEENS, "solve", "-", "--timeout", "2"], stdin=PIPE, stderr=PIPE) as process:
        assert process.wait(60) == 3


def test_a_database_file_is_opened():
    with closing(sqlite3.connect(ODD_NAME)) as database:
        database.execute("CREATE TABLE kept (number)")
    assert qk.sql.count(6, db="sqlite:///" + ODD_NAME.replace("%", "%25")) == 4


def test_numbers_pass_32_bits():
    assert queens("solve", "1e18", "--rows", "4000000000:4000000000").stdout == "8000000000\n"


def test_a_picture_is_drawn():
    assert queens("draw", 8, "-o", "q.png").returncode == 0
    with Image.open("q.png") as picture:
        assert len(picture.convert("RGB").getcolors(1 << 24)) > 3


def test_a_value_that_outlives_the_program_prints_nothing():
    program = """
import gc, queenkit as qk
cycle = [qk.audit([[1, 3, 0, 2]], complete=True)]
cycle.append(cycle)
gc.freeze()
"""
    assert run([sys.executable, "-c", program], capture_output=True, check=True).stderr == b""
