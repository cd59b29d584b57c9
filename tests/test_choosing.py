"""The chooser gives an engine only what it declares, and each layer speaks its user's language."""

import re
from pathlib import Path

import pytest
from in_process import queens

import queenkit as qk
from queenkit import Problem
from queenkit.engines import choose

GIVEN = Problem(8, queens=["b4"])


@pytest.mark.parametrize(
    ("problem", "method", "is_seeded", "engine"),
    [
        (Problem(8), None, False, "pattern"),
        (Problem(7, toroidal=True), None, False, "pattern"),
        (Problem(8), None, True, "local"),
        (GIVEN, None, False, "Portfolio"),
        (Problem(10**5, queens=["b4"]), None, False, "local"),
        (GIVEN, "random", True, "local"),
        (Problem(8), "search", False, "exact"),
    ],
)
def test_the_engine_that_solves(problem, method, is_seeded, engine):
    chosen = choose.for_solving(problem, method, is_seeded)
    assert getattr(chosen, "__name__", type(chosen).__name__).endswith(engine)


@pytest.mark.parametrize(
    ("problem", "engine"), [(Problem(32), "backtracking"), (Problem(33), "exact"), (GIVEN, "exact")]
)
def test_the_engine_that_lists(problem, engine):
    assert choose.for_listing(problem, None).__name__.endswith(engine)


@pytest.mark.parametrize("question", [qk.solve, qk.solutions, qk.count])
def test_a_constraint_that_no_engine_declares_is_refused(question, monkeypatch):
    monkeypatch.setattr("queenkit.problem._CONSTRAINTS", ("knight_moves",))
    monkeypatch.setattr(Problem, "knight_moves", True, raising=False)
    with pytest.raises(qk.InputError, match=r"no engine .* not support knight moves"):
        question(Problem(8))


def test_a_message_names_an_argument_in_python_and_a_flag_in_the_command():
    with pytest.raises(qk.InputError, match="needs `complete=True`"):
        qk.audit([[1, 3, 0, 2]], threads=2)
    assert "needs --complete" in queens("verify", "--threads", 2, stdin="2 4 1 3").stderr


def test_only_the_command_names_flags():
    package = Path(qk.__file__).parent
    library = (
        path for path in package.rglob("*.py") if "cli" not in path.relative_to(package).parts
    )
    assert [
        path.name for path in library if re.search(r"(?<![\w(-])--[a-z]{2}", path.read_text())
    ] == []
