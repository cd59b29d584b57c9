import random
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import brute_force, problems, solution_check

import queenkit as qk
from queenkit import LimitError, Problem, UnfinishedError, machine
from queenkit._native import local as kernel
from queenkit.engines import local
from queenkit.engines.local.regular import regular_solution
from queenkit.work import Monitor

pytestmark = pytest.mark.native


def attempt(problem, seed=0, steps=10**6, monitor=None):
    return local.attempt(problem, seed=seed, steps=steps, monitor=monitor or Monitor())


def solves(problem):
    board = attempt(problem)
    return board is not None and qk.verify(board, problem)


def test_every_size_that_has_a_solution_is_served():
    for size in (1, *range(4, 140)):
        assert solution_check(attempt(Problem(size), seed=size))
    assert attempt(Problem(2), steps=1000) is attempt(Problem(3), steps=1000) is None
    assert solves(Problem(100_003))


@given(problems())
def test_a_small_problem_is_solved_exactly_when_it_can_be(problem):
    board, solutions = attempt(problem, steps=100_000), brute_force(problem)
    assert tuple(board) in solutions if solutions else board is None


@given(problems(13), st.integers(0, 2**63), st.integers(0, 1500))
def test_any_budget_gives_a_solution_or_nothing_and_always_the_same(problem, seed, steps):
    board = attempt(problem, seed, steps)
    assert board is None or qk.verify(board, problem)
    assert attempt(problem, seed, steps) == board


@pytest.mark.parametrize("size", [63, 64, 65, 200])
def test_constraints_hold_across_the_words_of_a_bitset(size):
    board = attempt(Problem(size), seed=size)
    starved = [(row, c) for row in (1, size // 2) for c in range(size) if c != board[row]]
    assert solves(Problem(size, queens=list(enumerate(board))[::3], blocked=starved))


def test_a_seed_gives_the_same_board_on_every_instruction_set(monkeypatch):
    boards = set()
    for name in machine.supported_instruction_sets():
        monkeypatch.setenv("QUEENKIT_ISA", name)
        boards.add(attempt(Problem(500, queens=["c7"]), seed=5))
    assert len(boards) == 1


def test_seeds_repeat_and_reach_every_solution():
    assert {tuple(attempt(Problem(8), seed)) for seed in range(3000)} == set(brute_force(8))
    boards = [attempt(Problem(70_000), seed) for seed in (1, 1, 2, 2**64 + 1)]
    assert [board == boards[0] for board in boards] == [True, True, False, False]


@pytest.mark.parametrize("kept", [1, 100, 500, 900, 990, 1000])
def test_part_of_a_solution_is_completed(kept):
    queens = random.Random(kept).sample(list(enumerate(attempt(Problem(1000), seed=9))), kept)
    assert solves(Problem(1000, queens=queens))


def test_blocked_squares_and_excluded_lines_are_avoided():
    chance = random.Random(0)
    squares = [(row, column) for row in range(100) for column in range(100)]
    assert solves(Problem(100, blocked=chance.sample(squares, 8000)))
    diagonals, antidiagonals = chance.sample(range(-499, 500), 100), chance.sample(range(999), 100)
    assert solves(Problem(500, excluded_diagonals=diagonals, excluded_antidiagonals=antidiagonals))


def test_rows_and_columns_with_one_square_left_do_not_stall_it():
    queens = list(enumerate(attempt(Problem(300), seed=9)))[::10]
    blocked = [(row, c) for row, column in queens[::2] for c in range(300) if c != column]
    blocked += [(r, column) for row, column in queens[1::2] for r in range(300) if r != row]
    assert solves(Problem(300, blocked=blocked))


@pytest.mark.parametrize("size", [7, 13, 23, 25, 35, 1001, 100_003])
def test_the_torus_is_served(size):
    assert solves(Problem(size, toroidal=True))
    lines = {"excluded_diagonals": [size - 2], "excluded_antidiagonals": [1]}
    assert solves(Problem(size, toroidal=True, queens=[(2, 2)], blocked=[(3, 4)], **lines))


@given(problems(7))
def test_a_regular_solution_keeps_every_rule(problem):
    board = regular_solution(problem, seed=1)
    assert board is None or tuple(board) in brute_force(problem)


def test_two_given_queens_decide_the_slope():
    board = regular_solution(Problem(1001, toroidal=True, queens=[(7, 1), (21, 43)]), seed=0)
    assert (board[7], board[21]) == (1, 43)
    assert qk.verify(board, toroidal=True)


@pytest.mark.parametrize("size", [50, 200_000])
def test_the_time_limit_ends_a_hopeless_search(size):
    hopeless = Problem(size, blocked=[(0, column) for column in range(size)])
    reports = []
    with pytest.raises(UnfinishedError):
        attempt(hopeless, steps=10**30, monitor=Monitor(1, lambda *report: reports.append(report)))
    assert bool(reports) == (size > 50)


def test_what_cannot_fit_is_refused(monkeypatch):
    with pytest.raises(LimitError, match="at most 2,147,483,647 rows"):
        attempt(Problem(10**12))
    monkeypatch.setattr(machine, "memory_bytes", lambda: 10**9)
    with pytest.raises(LimitError, match="this machine has 1 GB"):
        attempt(Problem(10**9))


@pytest.mark.parametrize(
    "lists", [([0, 4], [], [], []), ([0], [], [], []), ([], [-1, 0], [], []), ([], [], [4], [7])]
)
def test_the_binding_refuses_what_is_off_the_board(lists):
    board, numbers = array("i", [0] * 4), [array("q", values) for values in lists]
    with pytest.raises(ValueError, match=r"off the board|wrong size"):
        kernel.solve(board, False, *numbers, 0, 10, bytearray(1), array("q", [0]))
