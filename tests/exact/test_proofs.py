import subprocess
import sys
import threading
from dataclasses import replace
from itertools import count, product
from random import Random

import numpy
import pytest
from in_process import queens
from support import brute_force

import queenkit as qk
from benchmarks.rivals import is_relaxation_feasible
from queenkit import Problem
from queenkit.engines import proofs
from queenkit.engines.density import Density
from queenkit.engines.obstacles import obstacle
from queenkit.engines.schedule import Pause, prove, with_proof
from queenkit.work import CancelledError, Monitor, run_stoppable

BY_WEIGHTS = "too few columns and diagonals to go round"


def excluding(size, share, seed):
    random, lines = Random(seed), round(share * (2 * size - 1))
    return Problem(
        size,
        excluded_diagonals=random.sample(range(1 - size, size), lines),
        excluded_antidiagonals=random.sample(range(2 * size - 1), lines),
    )


def tight(seed):
    """A small problem with every kind of constraint, near the point where solutions run out."""
    random = Random(seed)
    toroidal = seed % 3 == 0
    size = 7 if toroidal else random.randint(5, 8)
    squares = list(product(range(size), repeat=2))
    return Problem(
        size,
        queens=random.sample(squares, seed % 2),
        blocked=random.sample(squares, random.randint(size, 3 * size) // (1 + seed % 2)),
        excluded_diagonals=random.sample(range(1 - size, size), random.randint(0, 1)),
        excluded_antidiagonals=random.sample(range(2 * size - 1), random.randint(0, 1)),
        toroidal=toroidal,
    )


# The exact search finishes neither of these. Scaling refutes the first, and the second has
# so slight a shortage that it needs the linear program.
HOPELESS, BARELY_HOPELESS = excluding(30, 0.3, 0), excluding(100, 0.27, 2)


@pytest.mark.parametrize("sweeps", [0, 64])
def test_there_is_a_proof_exactly_when_the_relaxation_is_infeasible(monkeypatch, sweeps):
    monkeypatch.setattr(proofs, "_SWEEPS_BEFORE_PROGRAM", sweeps)
    kinds = set()
    for problem in (tight(seed) for seed in range(120)):
        if not obstacle(problem):
            reason = qk.why_impossible(problem)
            assert bool(reason) != is_relaxation_feasible(problem, "simplex"), problem
            assert not (reason and brute_force(problem))
            kinds.add((bool(reason), problem.toroidal, bool(problem.queens)))
    assert kinds >= {*product((False, True), [False], (False, True)), (True, True, False)}


def test_scaling_alone_refutes_a_problem_too_large_for_the_program():
    assert BY_WEIGHTS in qk.why_impossible(excluding(proofs.MAX_PROGRAM_ROWS + 1, 0.34, 0))


def test_a_slight_shortage_needs_the_program(monkeypatch):
    assert BY_WEIGHTS in prove(BARELY_HOPELESS, Monitor())
    monkeypatch.setattr(proofs, "_dual_prices", lambda density, stop: density.prices)
    assert prove(BARELY_HOPELESS, Monitor()) is None


def test_a_finder_that_overlooks_open_squares_cannot_refute_a_solvable_problem(monkeypatch):
    monkeypatch.setattr(proofs, "Density", lambda problem: Density(HOPELESS))
    assert prove(replace(HOPELESS, excluded_diagonals=[]), Monitor()) is None


@pytest.mark.parametrize("problem", [HOPELESS, excluding(60, 0.28, 0)], ids=["30", "60"])
@pytest.mark.parametrize("threads", [1, 2])
def test_every_question_is_ended_by_the_proof(impatient, problem, threads):
    limits, before = {"threads": threads, "timeout": 20}, threading.active_count()
    for method in (None, "search", "random"):
        assert qk.solve(problem, method=method, **limits) is None
    for unique in (False, True):
        assert not list(qk.solutions(problem, unique=unique, **limits))
    assert threading.active_count() == before


def test_a_solvable_problem_keeps_its_answers_when_a_proof_is_sought(request):
    problem = excluding(16, 0.15, 1)

    def answers():
        return qk.solve(problem, method="search", seed=3), list(qk.solutions(problem, limit=50))

    undisturbed = answers()
    request.getfixturevalue("impatient")
    assert undisturbed[0] and answers() == undisturbed


@pytest.mark.parametrize("command", ["solve", "list"])
def test_the_command_gives_the_reason(tmp_path, command):
    qk.export(HOPELESS, tmp_path / "hopeless.json")
    done = queens(command, tmp_path / "hopeless.json", "--timeout", 60)
    assert (done.returncode, done.stdout) == (1, "")
    assert BY_WEIGHTS in done.stderr and "each of the 30 free rows" in done.stderr


def test_a_quick_answer_loads_nothing_heavy():
    script = """
import sys, queenkit as qk
corner = qk.Problem(6, queens=["a1"])
assert qk.solve(corner) is None
assert qk.why_impossible(qk.Problem(20, queens=["a1", "c2"], excluded_diagonals=[0])) is None
assert not {"numpy", "highspy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_time_limit_holds_in_a_proof():
    with pytest.raises(qk.UnfinishedError):
        qk.why_impossible(excluding(250, 0.27, 1), timeout=0.05)


def test_cancelling_a_search_ends_its_proof(impatient, monkeypatch):
    outer, sweep = Monitor(), Density.sweep

    def cancel_and_sweep(density):
        outer.is_cancelled = True
        return sweep(density)

    monkeypatch.setattr(Density, "sweep", cancel_and_sweep)
    endless = (Pause() for _ in count())
    with pytest.raises(CancelledError):
        list(with_proof(BARELY_HOPELESS, endless, outer))


def test_an_interrupt_stops_the_linear_program():
    density = Density(BARELY_HOPELESS)
    # Each needs a new thread: on this one, HiGHS may have run with other settings, and then fails.
    whole = run_stoppable(lambda stop: proofs._dual_prices(density, stop), Monitor())
    cut_short = run_stoppable(lambda _: proofs._dual_prices(density, bytearray([1])), Monitor())
    assert proofs._confirmed(BARELY_HOPELESS, density, whole, Monitor())
    assert not proofs._confirmed(BARELY_HOPELESS, density, cut_short, Monitor())
    assert numpy.isfinite(cut_short).all()
