"""queens verify and queens convert, as a user runs them."""

import csv
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from support import QUEENS, brute_force, queens

LINES = [" ".join(str(column + 1) for column in board) + "\n" for board in brute_force(6)]
DIAGONAL = "1 2 3 4 5 6\n"
FILES = {
    "all": "".join(LINES),
    "half": "".join(LINES[:2]),
    "bad": "".join([*LINES[:3], DIAGONAL, LINES[0]]),
    "typo": f"{LINES[0]}3 6 2 S 1 4\n",
    "doubt": "2 2 3 3\n",
    "empty": "",
    "blocked.lp": "board(6). block(1,2).",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("all", 0, "4 valid, 0 invalid, 0 repeated; 1 symmetry class"),
        ("all --complete", 0, "Complete: all 4 solutions"),
        ("half --complete", 1, "only one mirror half"),
        ("bad", 1, "line 4: the queens on a6 (row 1, column 1) and b5 (row 2, column 2) share"),
        ("bad --show 0", 1, "class.\n  and 1 more invalid\n"),
        ("all --toroidal", 1, "wraps around the torus"),
        ("all --problem blocked.lp", 1, "line 1: the queen on b6 (row 1, column 2) stands on a"),
        ("all --problem 6 --place b6", 1, "1 valid, 3 invalid"),
        ("all --size 6 --block b6", 1, "3 valid, 1 invalid"),
        ("all --input-base 0", 1, "off the board"),
        ("empty --problem 3 --complete", 0, "the problem has no solution"),
    ],
)
def test_reports(arguments, status, said):
    done = queens("verify", *arguments.split())
    assert (done.returncode, done.stderr) == (status, "")
    assert said in done.stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("verify typo", "typo: line 2 holds something that is not a number: 'S'"),
        ("verify empty", "is empty"),
        ("verify all --place a1", "need --problem"),
        ("verify all -o missing", "needs --complete"),
        ("verify half --complete -o ./half", "also an input"),
        ("verify all --base 0", "--input-base"),
        ("verify half --complete --base 0 -o missing.fen", "takes no base"),
        ("verify all half --show 3", "needs --format json"),
        ("verify - --problem -", "only once"),
        ("verify 2 4 1 3", "echo 2 4 1 3 | queens verify"),
        ("verify [2,4,1,3]", "echo '[2,4,1,3]' | queens verify"),
        ("convert typo -o all", "line 2"),
        ("convert all --format fen --base 0", "takes no base"),
    ],
)
def test_refusals_change_no_file(arguments, said):
    done = queens(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == FILES


def test_the_json_report_and_the_missing_boards():
    done = queens("verify", "bad", "--complete", "--format", "json", "-o", "missing.json")
    report = json.loads(done.stdout)
    assert "15 attacking pairs" in report["faults"][0].pop("message")
    assert report == {
        "file": "bad",
        "passed": False,
        "size": 6,
        "toroidal": False,
        "boards": 5,
        "valid": 4,
        "invalid": 1,
        "repeated": 1,
        "classes": 1,
        "puzzles": None,
        "fault_counts": {"diagonal": 1},
        "base": 1,
        "faults": [
            {
                "line": 4,
                "puzzle": None,
                "fault": "diagonal",
                "squares": [[1, 1], [2, 2]],
                "attacking_pairs": 15,
            }
        ],
        "repeats": [{"line": 5, "first_line": 1}],
        "solutions": 4,
        "missing": 1,
        "first_missing": [[5, 3, 1, 6, 4, 2]],
        "coverage": "some",
        "wrong_total": None,
        "read_as": "lists of columns, counted from 1",
        "notes": [],
        "passed_over": 0,
        "first_passed_over": [],
    }
    assert json.loads(Path("missing.json").read_text()) == report["first_missing"]


def test_several_files_get_a_row_each():
    done = queens("verify", "all", "typo", "half", "--complete")
    _, *rows = (" ".join(line.split()) for line in done.stdout.splitlines())
    assert rows == [
        "all 4 4 0 0 1 0 passed",
        "typo 1 1 0 0 1 - error: line 2 holds something that is not a number: 'S'",
        "half 2 2 0 0 1 2 failed: mirror half",
    ]
    assert done.returncode == 2


def test_csv_has_a_row_for_each_file_and_keeps_names_as_text():
    names = ["=1+1", "007", 'a,"b"', "@x", "12.txt"]
    for name in names:
        Path(name).write_text(FILES["half"])
    done = queens("verify", "all", "typo", *names, "--complete", "--format", "csv")
    every, typo, *rest = csv.DictReader(done.stdout.splitlines())
    assert [*every.values()] == ["all", "passed", "4", "4", "0", "0", "1", "4", "0", ""]
    assert (typo["result"], typo["missing"], typo["cause"][:6]) == ("error", "", "line 2")
    assert [row["file"] for row in rest] == ["'=1+1", "'007", 'a,"b"', "'@x", "12.txt"]
    assert done.returncode == 2
    assert queens("verify", "all", "--format", "csv").stdout.count("\n") == 2


def test_several_files_as_json():
    done = queens("verify", "all", "bad", "--format", "json")
    reports = map(json.loads, done.stdout.splitlines())
    assert [(r["file"], r["passed"]) for r in reports] == [("all", True), ("bad", False)]
    assert done.returncode == 1


def test_giving_up_is_neither_a_pass_nor_a_failure():
    board = queens("solve", 24).stdout
    done = queens("verify", "--complete", "--timeout", 0.2, "--format", "json", stdin=board)
    assert done.returncode == 3
    assert "size 24, which may take hours" in done.stderr
    assert "time limit" in json.loads(done.stdout)["error"]


def test_a_file_name_cannot_steer_the_terminal():
    Path("a\x1b[2J").write_text(FILES["doubt"])
    done = queens("verify", "a\x1b[2J", "all")
    assert "a\\x1b[2J" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize("command", ["verify", "convert"])
def test_guesses_are_noted_unless_quiet(command):
    assert "--input-base 0" in queens(command, "doubt").stderr
    assert queens(command, "doubt", "--quiet").stderr == ""


def test_convert():
    assert queens("convert", "--format", "json", stdin="a2 b4 c1 d3").stdout == "[2, 4, 1, 3]\n"
    assert queens("convert", "bad", "-o", "bad.npy").returncode == 0
    assert queens("convert", "bad.npy").stdout == FILES["bad"]


def test_the_base_of_the_missing_boards():
    arguments, text = ("verify", "--complete", "-o", "missing"), "1 3 0 2\n"
    done = queens(*arguments, stdin=text)
    assert "missing: 3 1 4 2\nThe missing boards count from 1; --base 0 changes" in done.stdout
    assert done.stderr == "Wrote the 1 missing board to missing, counted from 1.\n"
    done = queens(*arguments, "--base", 0, "--quiet", stdin=text)
    assert "missing: 2 0 3 1\nRead as" in done.stdout
    assert (Path("missing").read_text(), done.stderr) == ("2 0 3 1\n", "")
    report = json.loads(queens(*arguments, "--base", 0, "--format", "json", stdin=text).stdout)
    assert (report["base"], report["first_missing"]) == (0, [[2, 0, 3, 1]])


def test_the_table_fits_a_terminal():
    Path(long := "a-rather-long-name-for-a-file-of-answers").write_text(FILES["bad"])
    ours, theirs = pty.openpty()
    command = [*QUEENS, "verify", "all", "typo", long, "--complete", "--quiet"]
    subprocess.run(command, stdout=theirs, env=os.environ | {"COLUMNS": "80"}, timeout=60)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    table, causes = shown.split("\r\n\r\n")
    assert max(map(len, table.splitlines())) <= 80
    assert long in causes
    assert "(row 2, column 2) share a diagonal; 15 attacking pairs" in " ".join(shown.split())


def test_a_class_table_tells_wrong_from_unanswered_and_names_a_file_without_boards():
    Path("puzzles.jsonl").write_text('{"size": 4, "queens": ["b4"]}\n' * 4)
    Path("ada").write_text("1. 2 4 1 3\n2. 1 2 3 4\n3. ?\n4. ?\n")
    heading, row, _ = queens(
        "verify", "ada", "ada", "--problem", "puzzles.jsonl"
    ).stdout.splitlines()
    assert heading.split()[2:5] == ["right", "wrong", "unanswered"]
    assert row.split()[2:5] == ["1", "1", "2"]
    Path("bob").write_text("SyntaxError: '(' was never closed\n")
    done = queens("verify", "bob", "--problem", 4, "--complete", "--format", "csv")
    assert done.stdout.endswith(',"no boards"\n')


def test_a_teachers_slips_are_told_the_way():
    assert queens("draw", 4, "--homework", "-o", "homework.html").returncode == 0
    assert "is a page" in queens("verify", "all", "--problem", "homework.html").stderr
    for format in ("text", "csv"):
        done = queens("verify", "all", "bad", "--complete", "--format", format, "-o", "marks.csv")
        assert "--format csv > FILE" in done.stderr
        assert not Path("marks.csv").exists()
