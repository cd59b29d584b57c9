"""`list` and `count`, as a user types them."""

import json
import os
import signal
import subprocess
import time

import pytest
from support import QUEENS, queens

import queenkit as qk
from queenkit.cli.progress import Pace, duration
from queenkit.counting.shifts_plan import ShiftsPlan


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("count 8", "92\n"),
        ("count 3", "0\n"),
        ("count 8 --unique", "12\n"),
        ("count 13 --toroidal", "4524\n"),
        ("count 1000 --toroidal", "0\n"),
        ("count 8 --place b4,d5", "2\n"),
        ("count 27 --published", "234907967154122528\n"),
        ("list 8 --limit 2", "1 5 8 6 3 7 2 4\n1 6 8 3 7 4 2 5\n"),
        ("list 4 --unique --format chess", "a2 b4 c1 d3\n"),
        ("list 7 --method pattern", "1 3 5 7 2 4 6\n6 1 3 5 7 2 4\n4 6 1 3 5 7 2\n"),
    ],
)
def test_answers(arguments, expected):
    done = queens(*arguments.split())
    assert (done.returncode, done.stdout) == (0, expected)


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        ("list 3", 1, "No solution"),
        ("list 8 --toroidal", 1, "Pólya"),
        ("list 8 --method pattern --unique", 2, "class"),
        ("list 8 --method pattern --place a1", 2, "not support given queens"),
        ("list 1e6", 2, "pattern method"),
        ("count 33", 2, "up to size 32"),
        ("count 30 --published", 2, "no published count"),
        ("count 8 --published --threads 2", 2, "does not go with --published"),
        ("count 7 --toroidal --method halves", 2, "torus"),
        ("count 8 --place a1 --method shifts", 2, "not support given queens"),
        ("count 30 --toroidal --shard 1/2", 2, "Pólya"),
        ("count 8 --shard 0/4", 2, "I/K"),
        ("count 8 --shard 1/4 --unique", 2, "merge"),
        ("count 23 --timeout 0.2 -q", 3, "time limit"),
    ],
)
def test_refusals(arguments, status, reason):
    done = queens(*arguments.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert reason in done.stderr


def test_json_says_how_the_count_was_made(tmp_path):
    queens(
        "count",
        10,
        "--threads",
        3,
        "-o",
        tmp_path / "q.json",
        env=os.environ | {"QUEENKIT_ISA": "portable"},
    )
    fields = json.loads((tmp_path / "q.json").read_text())
    expected = {"count": 724, "published": 724, "method": "shifts", "instruction_set": "portable"}
    assert fields.items() >= (expected | {"threads": 3}).items()
    assert fields["seconds"] > 0


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="this system has no affinity")
def test_the_default_threads_respect_affinity():
    one_core = {min(os.sched_getaffinity(0))}
    done = queens(
        "count", 8, "--format", "json", preexec_fn=lambda: os.sched_setaffinity(0, one_core)
    )
    assert json.loads(done.stdout)["threads"] == 1


def test_a_record_is_credited_and_a_single_computation_is_called_one():
    done = queens("count", 29, "--published")
    assert done.stdout == "28898919943828158328\n"
    assert "Webb" in done.stderr and "one computation" in done.stderr


@pytest.mark.parametrize(("size", "classes"), [(28, 320533644219711383), (29, 3612364993428540121)])
def test_the_classes_of_the_records_are_called_derived(size, classes):
    done = queens("count", size, "--published", "--unique", "--format", "json")
    assert json.loads(done.stdout).items() >= {"published": classes, "derived": True}.items()
    assert "derived by Burnside's lemma" in done.stderr and "Webb" in done.stderr


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (qk.Problem(1), (1, 1, 1)),
        (qk.Problem(3), (0, 0, 0)),
        (qk.Problem(13), (9233, 136, 8)),
        (qk.Problem(4, blocked=[(0, 1), (3, 2)]), (1, 1, None)),
        (qk.Problem(4, queens=[(0, 1)]), (1, None, None)),
    ],
)
def test_classes_come_with_the_solutions_that_each_turn_keeps(problem, expected):
    result = qk.tally(problem, unique=True)
    assert (result.count, result.half_turn, result.quarter_turn) == expected


def test_a_count_that_differs_from_the_published_one_is_never_returned(monkeypatch):
    right = ShiftsPlan.count_unit
    monkeypatch.setattr(
        ShiftsPlan, "count_unit", lambda plan, unit, stop: right(plan, unit, stop) + (unit == 0)
    )
    with pytest.raises(qk.MismatchError, match="computed 93, but the published count is 92"):
        qk.count(8)


@pytest.mark.parametrize(
    "arguments", ["count 27", "count 32", "count 27 --method search", "count 40 --place a1"]
)
def test_a_long_count_says_so_and_stops_on_ctrl_c(arguments):
    command = [*QUEENS, *arguments.split(), "--threads=2"]  # On many cores, n=27 takes hours.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            notice = process.stderr.readline()
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=10) == ("", "queens: interrupted\n")
        finally:
            process.kill()
    assert process.returncode == 130
    assert "days" in notice or "years" in notice


def test_durations_are_no_more_precise_than_an_estimate():
    assert [duration(s) for s in (42.4, 200, 40000, 3e9)] == ["42 s", "3.3 min", "11 h", "95 years"]


def test_unfinished_work_is_never_at_100_percent_nor_at_no_time_left():
    pace = Pace()
    pace.update(0, 10_000)
    pace._first = (pace._latest - 2, 0)
    pace.update(9_999, 10_000)
    assert pace.status(2) == "99.9%, 2 s, about 1 s left"
