import io
import os
import re
import shutil
import subprocess
from importlib.util import find_spec

import pytest
from hypothesis import given
from support import brute_force, problems, queens

import queenkit as qk
from queenkit import InputError, LimitError, Problem
from queenkit.formats import export

MIXED = Problem(
    8, queens=["b4"], blocked=["a1", "d8"], excluded_diagonals=[-5], excluded_antidiagonals=[12]
)
CASES = [
    Problem(1),
    Problem(3),
    MIXED,
    Problem(7, toroidal=True, excluded_diagonals=[2], excluded_antidiagonals=[3]),
    Problem(6, queens=["a1", "a2"]),
    Problem(4, blocked=["a1", "b1", "c1", "d1"]),
]


def require(present, name):
    if not present:
        stop = pytest.fail if os.environ.get("QUEENKIT_TEST_NO_SKIP") == "1" else pytest.skip
        stop(f"{name} is not installed")


@pytest.fixture
def cadical():
    require(find_spec("pysat"), "python-sat")
    from pysat.formula import CNF
    from pysat.solvers import Cadical195

    return lambda text: Cadical195(bootstrap_with=CNF(from_string=text).clauses)


@pytest.fixture
def minizinc():
    require(shutil.which("minizinc"), "minizinc")

    def run(*arguments):
        command = ["minizinc", "--solver", "gecode", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    return run


def exported(problem, format):
    qk.export(problem, file := io.StringIO(), format=format)
    return file.getvalue()


@pytest.mark.parametrize("pairwise", [2, 3, export._PAIRWISE])
@given(problem=problems())
def test_the_models_of_the_formula_are_the_solutions(cadical, monkeypatch, pairwise, problem):
    monkeypatch.setattr(export, "_PAIRWISE", pairwise)  # Small boards get commanders too.
    with cadical(exported(problem, "dimacs")) as solver:
        models = list(solver.enum_models())
    size = problem.size
    queens = [sorted(divmod(v - 1, size) for v in model if 0 < v <= size**2) for model in models]
    assert sorted(queens) == [list(enumerate(board)) for board in brute_force(problem)]


@pytest.mark.parametrize("problem", [*CASES, Problem(30), Problem(25, toroidal=True)], ids=repr)
def test_the_header_agrees_with_the_clauses(problem):
    header, *clauses = [
        line.split() for line in exported(problem, "dimacs").splitlines() if line[0] != "c"
    ]
    variables = {abs(int(literal)) for clause in clauses for literal in clause[:-1]}
    assert header == ["p", "cnf", str(max(variables)), str(len(clauses))]
    assert len(variables) == max(variables)
    assert all(len(clause) > 1 and clause[-1] == "0" for clause in clauses)


def test_cadicals_answer_passes_verify(cadical, tmp_path):
    problem = ["20", "--place", "b4,d5", "--block", "a1,c9"]
    assert queens("export", *problem, "-o", tmp_path / "p.cnf").returncode == 0
    with cadical((tmp_path / "p.cnf").read_text()) as solver:
        assert solver.solve()
        model = f"c a log line\ns SATISFIABLE\nv {' '.join(map(str, solver.get_model()))} 0\n"
    assert queens("verify", "--problem", *problem, stdin=model).returncode == 0
    assert queens("verify", "--problem", "20", "--block", "b4", stdin=model).returncode == 1


@pytest.mark.parametrize("problem", CASES, ids=repr)
def test_minizinc_finds_exactly_the_solutions(minizinc, tmp_path, problem):
    qk.export(problem, tmp_path / "p.mzn")
    printed = minizinc("--all-solutions", tmp_path / "p.mzn")
    lists = re.findall(r"q = \[(.*)\];", printed)
    boards = [tuple(int(column) - 1 for column in text.split(",")) for text in lists]
    assert sorted(boards) == brute_force(problem)
    assert ("UNSATISFIABLE" in printed) == (not boards)


def test_minizincs_answer_passes_verify(minizinc, tmp_path):
    blocked = [(row, (row * k) % 12) for row in range(12) for k in (1, 5, 7)]
    qk.export(Problem(12, blocked=blocked, queens=["c11"]), instance := tmp_path / "p.json")
    assert queens("export", instance, "-o", tmp_path / "p.mzn").returncode == 0
    printed = minizinc(tmp_path / "p.mzn")
    assert queens("verify", "--problem", instance, stdin=printed).returncode == 0
    assert queens("verify", "--problem", 12, "--block", "c11", stdin=printed).returncode == 1


def test_the_format_follows_the_extension(tmp_path):
    for name, format in (("a.CNF", "dimacs"), ("a.mzn", "minizinc"), ("a.json", "json")):
        qk.export(MIXED, tmp_path / name)
        assert (tmp_path / name).read_text() == exported(MIXED, format)
    assert qk.read_problem(tmp_path / "a.json") == MIXED


def test_a_refusal_leaves_no_file(tmp_path):
    with pytest.raises(InputError, match="give `format`"):
        qk.export(8, tmp_path / "a.param")
    with pytest.raises(InputError, match="one of dimacs, minizinc, json"):
        qk.export(8, tmp_path / "a", format="lp")
    with pytest.raises(LimitError, match="at most 2,000 rows"):
        qk.export(10**9, tmp_path / "a.cnf")
    assert not list(tmp_path.iterdir())


def test_a_queen_does_not_hide_that_its_square_is_blocked():
    problem = Problem(4, queens=["b4"], blocked=["b4"])
    with pytest.raises(InputError, match="a queen on a blocked square"):
        qk.write_puzzles(qk.Puzzle(problem), io.StringIO(), format="grid")
    assert "blocked too: b4." in qk.prompt(problem)
