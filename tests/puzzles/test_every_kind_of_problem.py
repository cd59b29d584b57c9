"""The commands for teaching agree with brute force on every kind of problem, or say why not."""

import pytest
from in_process import queens
from support import brute_force

import queenkit as qk
from queenkit import Problem

PROBLEMS = [
    *map(Problem, (1, 2, 3, 5)),
    Problem(1, blocked=["a1"]),
    Problem(5, queens=["b5"]),
    Problem(5, blocked=["a1", "b5"]),
    Problem(5, excluded_diagonals=[4], excluded_antidiagonals=[0]),
    Problem(5, toroidal=True),
    Problem(4, toroidal=True),
    Problem(4, queens=["a1"]),
    Problem(4, queens=["b4", "d3", "a2", "c1"]),
    Problem(4, queens=["a1", "b2", "c3", "d4"]),
    Problem(5, queens=["a1", "b1"]),
    Problem(5, queens=["a1"], blocked=["a1"]),
    Problem(4, blocked=["a1", "b1", "c1", "d1"]),
]
# Each command, and its exit status where there is no solution.
COMMANDS = {
    "explain": 1,
    "explain --hint --format json": 1,
    "generate --difficulty easy --unique": 1,
    "generate --kind blocked --one-solution": 1,
    "count --estimate": 0,
    "draw --heatmap --estimate": 1,
    "draw --unsolved --format html": 0,
    "draw --steps sql": 1,
    "draw --steps backtracking --format html": 1,
}


@pytest.mark.parametrize("command", COMMANDS)
def test_the_status_tells_whether_there_is_a_solution(command, tmp_path):
    for problem in PROBLEMS:
        qk.export(problem, file := tmp_path / "problem.json")
        done = queens(*command.split(), "-", stdin=file.read_text())
        assert done.returncode == (0 if brute_force(problem) else COMMANDS[command]), problem


@pytest.mark.parametrize("command", [*COMMANDS, "draw --steps local", "draw --steps pattern"])
def test_a_huge_problem_is_refused(command):
    done = queens(*command.split(), "1e18", "--place", "a1")
    assert done.returncode == 2
    assert "up to size" in done.stderr or "at most" in done.stderr


@pytest.mark.parametrize(
    ("function", "switch"),
    [
        (qk.explain, "hint"),
        (qk.generate, "unique"),
        (qk.generate, "one_solution"),
        (qk.draw, "estimate"),
        (qk.solutions, "unique"),
        (qk.audit, "complete"),
        (qk.audit, "toroidal"),
        (qk.verify, "toroidal"),
    ],
)
def test_a_switch_takes_no_text(function, switch):
    with pytest.raises(qk.InputError, match=f"`{switch}` must be True or False"):
        function(8, **{switch: "no"})


def test_none_leaves_a_switch_off():
    assert qk.count(8, unique=None) == 92


def test_unique_puzzles_differ_where_only_the_open_squares_are_symmetric():
    """The given queen attacks d1 anyway, so blocking it changes no puzzle."""

    def how_many(base):
        made = []
        with pytest.raises(qk.UnfinishedError, match="has only"):
            made.extend(qk.generate(base, count=100, unique=True, seed=1))
        return len(made)

    plain = qk.Problem(7, queens=["d4"])
    assert how_many(qk.Problem(7, queens=["d4"], blocked=["d1"])) == how_many(plain) > 0
