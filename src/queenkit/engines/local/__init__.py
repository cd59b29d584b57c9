"""Local search: fill the rows at random, then repair the conflicts by swaps and min-conflicts.

The method is Sosič and Gu's ("Efficient local search with conflict minimization", 1994). It is the
best engine for a random solution of an empty board, and the only one for a problem too large for
the exact search. It can stall, and its failure never shows that there is no solution: that takes
one of the `proofs`.
"""

import mmap
from array import array
from collections.abc import Iterator
from itertools import chain, count
from math import factorial

from queenkit._native import local as native
from queenkit.board import Board, board_of
from queenkit.engines.exact.search import MAX_FREE_ROWS
from queenkit.engines.local.regular import regular_solution
from queenkit.engines.obstacles import contradiction, obstacle, size_obstacle
from queenkit.engines.schedule import Impossible, Pause, Steps, prove
from queenkit.errors import LimitError, UnfinishedError
from queenkit.machine import require_memory
from queenkit.problem import LARGEST_SIZE, Problem, free_rows, packed_queens
from queenkit.work import Monitor, run_stoppable

SUPPORTS = {"queens", "blocked", "excluded_diagonals", "excluded_antidiagonals", "toroidal"}
MAX_SIZE = LARGEST_SIZE  # An attempt refuses what it cannot hold, and says why.

_MOST_ROWS = 2**31 - 1
_LARGE_SIZE = 1 << 16
_SMALL_TORUS = 25  # Up to this size, swaps solve a torus at once, and not only regularly.
_BRIEF_STEPS = 1 << 21  # This many take hundredths of a second, and need no thread.
_FEW_QUEENS = 100  # Up to this many given queens are checked for attacks before the first attempt.
_ATTEMPTS_PER_SEED = 1 << 32  # Each seed has its own range, so no two seeds share an attempt.

# Each attempt gets twice the steps of the last. Without a time limit, the search gives up once it
# has made this many attempts and the next one would take this many steps.
_LEAST_ATTEMPTS = 4
_MOST_STEPS = 1 << 29
_STEPS_PER_PERMUTATION = 1 << 12  # With only a few free rows, the search gives up sooner.


def find_solution(
    problem: Problem, seed: int | None, threads: int, monitor: Monitor
) -> Steps[Board]:
    seeds = attempt_seeds(seed)
    # On a large board, an attempt is quicker than even looking for an obstacle.
    if board := first_attempt(problem, next(seeds), monitor):
        yield board
    if reason := obstacle(problem, monitor):
        yield Impossible(problem, reason)
        return
    steps, attempts = _first_steps(problem), 1
    most_steps = min(_MOST_STEPS, _STEPS_PER_PERMUTATION * factorial(min(free_rows(problem), 20)))
    while monitor.timeout is not None or attempts < _LEAST_ATTEMPTS or 2 * steps < most_steps:
        steps, attempts = 2 * steps, attempts + 1
        yield attempt(problem, next(seeds), steps, monitor) or Pause()
    if reason := prove(problem, monitor):
        yield Impossible(problem, reason)
        return
    advice = "give it a timeout to keep it trying"
    if free_rows(problem) <= MAX_FREE_ROWS:
        advice = f"the search method can decide, or {advice}"
    raise UnfinishedError(f"local search gave up, and cannot tell if there is a solution; {advice}")


def attempt_seeds(seed: int | None) -> Iterator[int]:
    return count((seed or 0) * _ATTEMPTS_PER_SEED)


def native_seed(seed: int) -> int:
    """A kernel's seed has 64 bits. Modulo a prime, every bit of a longer one counts."""
    return seed % (2**64 - 59)


def first_attempt(problem: Problem, seed: int, monitor: Monitor) -> Board | None:
    """A short attempt, which nearly always solves a loose problem."""
    if size_obstacle(problem) or (len(problem.queens) <= _FEW_QUEENS and contradiction(problem)):
        return None
    return attempt(problem, seed, _first_steps(problem), monitor)


def attempt(problem: Problem, seed: int, steps: int, monitor: Monitor) -> Board | None:
    """A solution, or None if one greedy fill and `steps` steps of repair found none.

    The result depends only on the problem, the seed and the steps. See native/local/search.hpp.
    """
    size = problem.size
    if size > _MOST_ROWS:
        raise LimitError(f"local search takes boards of at most {_MOST_ROWS:,} rows")
    # A row takes memory in the board and the bitsets, and with given queens in a list of free rows.
    require_memory(
        (10 if problem.queens else 6) * size + 48 * len(problem.blocked),
        f"local search on {size:,} rows",
        "take a smaller board, or the pattern of an empty one",
    )
    monitor.check()
    if problem.toroidal and size > _SMALL_TORUS and (board := regular_solution(problem, seed)):
        return board
    columns, filled = _blank_columns(size), array("q", [0])

    def search(stop: bytearray) -> bool:
        return native.solve(
            columns,
            problem.toroidal,
            packed_queens(problem),
            array("q", chain.from_iterable(problem.blocked)),
            array("q", problem.excluded_diagonals),
            array("q", problem.excluded_antidiagonals),
            native_seed(seed),
            min(steps, 2**62),
            stop,
            filled,
        )

    if size >= _LARGE_SIZE:
        # The kernel cannot call back, so its progress is read from here.
        rows = free_rows(problem)
        found = run_stoppable(search, monitor, lambda: monitor.report(filled[0], rows))
    else:
        found = run_stoppable(search, monitor) if steps > _BRIEF_STEPS else search(bytearray(1))
    return board_of(columns) if found else None


def _first_steps(problem: Problem) -> int:
    return 20_000 + 8 * max(free_rows(problem), 0)


def _blank_columns(size: int) -> memoryview:
    if size < _LARGE_SIZE:
        return memoryview(array("i", [0]) * size)
    # These pages are still untouched, so the native code can ask for them to be huge pages.
    return memoryview(mmap.mmap(-1, 4 * size, access=mmap.ACCESS_COPY)).cast("i")
