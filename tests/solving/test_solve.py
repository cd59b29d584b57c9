import subprocess
import sys

import numpy
import pytest
from support import queens, solution_check

import queenkit as qk


def test_the_smallest_boards():
    assert [qk.solve(size) for size in (1, 2, 3, 4)] == [[0], None, None, [1, 3, 0, 2]]
    assert [qk.why_impossible(size) is None for size in (1, 2, 3, 4)] == [True, False, False, True]


def test_the_torus():
    for size in range(1, 30):
        problem = qk.Problem(size, toroidal=True)
        if size % 6 in (1, 5):
            assert solution_check(qk.solve(problem), toroidal=True)
        else:
            assert qk.solve(problem) is qk.solve(problem, method="search") is None
            assert size < 4 or "Pólya" in qk.why_impossible(problem)


def test_a_board_too_large_for_memory_is_refused():
    with pytest.raises(qk.LimitError, match="take a slice"):
        numpy.asarray(qk.solve(10**18))


def test_a_seed_alone_asks_for_a_random_solution():
    boards = [qk.solve(30, seed=seed) for seed in (1, 1, 2)]
    assert boards[0] == boards[1] == qk.solve(30, method="random", seed=1) != boards[2]


def test_a_wrong_board_from_the_search_is_never_returned(monkeypatch):
    def wrong(*_):
        yield qk.Board([1, 3, 0, 2])

    monkeypatch.setattr("queenkit.engines.portfolio.Portfolio.find_solution", wrong)
    with pytest.raises(qk.MismatchError, match="given queen on c4"):
        qk.solve(qk.Problem(4, queens=["c4"]))


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("8 --variant 2", "4 6 8 3 1 7 5 2"),
        ("1e18 --rows 500:502", "1000 1002 1004"),
        ("1,000,000 --rows 1_000_000 --base 0", "999998"),
        ("1e18 --rows :2 --format chess", "b1000000000000000000 d999999999999999999"),
        ("8 --rows 7: --format json", "[7, 5]"),
        ("5 --toroidal --verify --quiet -o -", "1 3 5 2 4"),
        ("4 --place c4 --format chess", "a3 b1 c4 d2"),
    ],
)
def test_the_command(arguments, output):
    done = queens("solve", *arguments.split())
    assert (done.returncode, done.stdout, done.stderr) == (0, output + "\n", "")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("3", 1, "No solution: 3 queens"),
        ("9 --toroidal", 1, "divisible by 3"),
        ("8 --place a1,b2", 1, "attack"),
        ("6 --place a1", 1, "No solution"),
        ("6 --place a1 --method random", 3, "local search gave up"),
        ("0", 2, "at least 1"),
        ("-3", 2, "at least 1"),
        ("8.5", 2, "not a whole number"),
        ("abc", 2, "abc"),
        ("8 --variant 3", 2, "only 2 pattern variants"),
        ("8 --variant 1 --method search", 2, "only the pattern"),
        ("8 --method pattern --seed 1", 2, "no seed"),
        ("8 --method pattern --place a1", 2, "not support given queens"),
        ("8 --rows 5:9", 2, "<= 8"),
        ("8 --rows 1:2:3", 2, "A:B"),
        ("1e18", 2, "--rows"),
        # The search would use up the time, so these are refused before it starts.
        ("1e8 --seed 1 --timeout 0.01 --format grid", 2, "grid format holds"),
        ("1e8 --seed 1 --timeout 0.01 --format chess", 2, "chess format holds"),
        ("1e8 --seed 1 --timeout 0.01 -o missing/q.txt", 2, "folder does not exist"),
        ("1e8 --seed 1 --timeout 0.01 -o .", 2, "it is a folder"),
        ("8 -o q.txt.gz", 2, "compressor"),
        ("8 -o q.xlsx", 2, "use .csv"),
        ("1e18 --rows 1:2 --verify", 2, "memory"),
        ("1e11 -o /dev/null --timeout 0.1", 3, "time limit"),
    ],
)
def test_the_command_says_why_not(arguments, status, message):
    done = queens("solve", *arguments.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    assert len(done.stderr.splitlines()) <= 2


def test_the_time_limit_covers_the_check_of_what_was_found():
    # A regular solution of the torus is found at once, and takes seconds to check.
    with pytest.raises(qk.UnfinishedError, match="time limit"):
        qk.solve(qk.Problem(10**8 + 7, toroidal=True), seed=1, timeout=0.05)


@pytest.mark.parametrize(
    "options",
    [
        {"toroidal": "false"},
        {"queens": [{1, 2}]},
        {"blocked": [b"\1\2"]},
        {"excluded_diagonals": b"\1"},
    ],
)
def test_a_problem_takes_no_value_that_it_would_misread(options):
    with pytest.raises(qk.InputError):
        qk.Problem(5, **options)


def test_the_main_job(tmp_path):
    done = queens("solve", "1e6", "--verify", "-o", tmp_path / "q.txt")
    assert done.stderr == "Verified: 1,000,000 queens, none attacking another.\n"
    expected = [*range(2, 10**6 + 1, 2), *range(1, 10**6, 2)]
    assert (tmp_path / "q.txt").read_text() == " ".join(map(str, expected)) + "\n"


def test_solving_eight_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "queenkit", "solve", "8"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "rich", "PIL", "sqlite3", "duckdb", "psycopg", "pymysql"}


def test_a_time_limit_may_come_from_numpy():
    assert qk.solve(8, seed=1, timeout=numpy.int64(30)) == qk.solve(8, seed=1)
