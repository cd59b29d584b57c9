from array import array
from itertools import product
from random import Random

import pytest
from hypothesis import given
from support import brute_force, problems

import queenkit as qk
from queenkit import Problem
from queenkit.engines import choose
from queenkit.engines.exact.search import ROOT, search_tree
from queenkit.engines.obstacles import contradiction
from queenkit.work import Monitor

pytestmark = pytest.mark.native


def sparse(size, open_in_a_row, seed):
    random = Random(seed)
    blocked = size - open_in_a_row
    rows = (product([row], random.sample(range(size), blocked)) for row in range(size))
    return Problem(size, blocked=[square for row in rows for square in row])


def decimated(problem, threads=1):
    portfolio = choose.for_solving(problem, None, False)
    return portfolio.decimate(problem, search_tree(problem), range(25), threads, Monitor())


@given(problems())
def test_what_remains_has_only_solutions_of_the_problem(problem):
    if contradiction(problem):
        return
    size, solutions = problem.size, brute_force(problem)
    tree = search_tree(problem)
    for squares_left in (0, size, size**2):
        boards = array("i", [0]) * (100 * size)
        rest = tree.decimated(squares_left, 1, bytearray(1))
        found, _, _ = rest.walk(*ROOT, 10**9, boards, bytearray(1))
        kept = {tuple(boards[size * k : size * (k + 1)]) for k in range(found)}
        assert rest.open_squares <= squares_left
        assert kept <= set(solutions)
    assert len(kept) == len(solutions)


def test_a_loose_problem_that_stalls_the_searches_is_solved():
    problem = sparse(200, 10, 1)
    assert qk.verify(qk.solve(problem, timeout=60), problem)


def test_a_torus_that_no_regular_solution_fits_is_solved():
    problem = Problem(47, queens=[(0, 0), (1, 2), (2, 7)], toroidal=True)
    assert qk.verify(decimated(problem), problem)


def test_the_board_is_the_same_on_every_cpu_and_thread_count(isa):
    problem = sparse(100, 9, 2)
    boards = {tuple(decimated(problem, threads)) for threads in (1, 3)}
    assert [board[:8] for board in boards] == [(71, 88, 90, 51, 47, 55, 84, 40)]


def test_the_stop_flag_ends_an_attempt():
    tree = search_tree(Problem(100))
    assert tree.decimated(0, 1, bytearray([1])).open_squares == tree.open_squares
