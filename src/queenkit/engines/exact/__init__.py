"""Exact search: depth first, with forward checking, on the line with the minimum remaining values.

Each node branches on the row or column with the fewest open squares, which is Haralick and
Elliott's fail-first rule ("Increasing tree search efficiency for constraint satisfaction problems",
1980). On a torus every diagonal needs a queen too, so there it chooses among all four families. A
node costs more than in backtracking, and there are far fewer of them. So this is the best engine
for tightly constrained problems, and the only one that lists or counts them past 32 rows.

`search.py` builds the tree, and divides it among threads and turns.
"""

from collections.abc import Sequence
from contextlib import closing

from queenkit.board import Board
from queenkit.engines.exact.search import MAX_FREE_ROWS, ROOT, Search, search_tree
from queenkit.engines.masks import closed_squares, with_queens
from queenkit.engines.obstacles import contradiction
from queenkit.engines.schedule import Impossible, Pause, Steps
from queenkit.problem import LARGEST_SIZE, Problem, free_rows
from queenkit.squares import Square
from queenkit.stream import Block
from queenkit.work import Monitor

SUPPORTS = {"queens", "blocked", "excluded_diagonals", "excluded_antidiagonals", "toroidal"}
MAX_SIZE = LARGEST_SIZE  # Only the free rows are limited.

WORK_A_SECOND = 10**7  # On one thread, very roughly.
_UNLIMITED_WORK = 2**62


def find_solution(
    problem: Problem, seed: int | None, threads: int, monitor: Monitor
) -> Steps[Board]:
    if reason := contradiction(problem):
        yield Impossible(problem, reason)
        return
    search = Search(problem, threads, monitor, seed)
    while search:
        yield from search.find_in_round()


def list_solutions(problem: Problem, threads: int, monitor: Monitor) -> Steps[Block]:
    """Every solution, lazily. The order is the same on every CPU and for any number of threads."""
    if reason := contradiction(problem):
        return (step for step in [Impossible(problem, reason)])
    return Search(problem, threads, monitor, guided=False).list_in_order()


def count_solutions(problem: Problem, threads: int, monitor: Monitor) -> Steps[int]:
    """Subtotals, which add up to the count."""
    if contradiction(problem):
        return
    search = Search(problem, threads, monitor)
    with closing(search.slices(keep=0)) as slices:
        for done in slices:
            search.report()
            yield done.solutions or Pause(search.share_done)


def short_count(
    problem: Problem, threads: int, monitor: Monitor, work: float = WORK_A_SECOND
) -> int | None:
    """The count, or None once the search looks like taking more than `work`.

    The first few dives say little about the size of the tree, so a small part of the work is spent
    in any case. The outcome is the same on every CPU and for any number of threads.
    """
    if contradiction(problem):
        return 0
    if free_rows(problem) > MAX_FREE_ROWS:
        return None
    search, total, least_work = Search(problem, threads, monitor), 0, min(work / 32, WORK_A_SECOND)
    with closing(search.slices(keep=0)) as slices:
        for done in slices:
            total += done.solutions
            if search.work > max(least_work, work * search.share_done):
                return None
            if search.work > WORK_A_SECOND:
                search.report()
    return total


def count_masks(
    masks: Sequence[int], queens: Sequence[Square], toroidal: bool, stop: bytearray
) -> int:
    """Count on the calling thread. If `stop` gets set, the result is only a part."""
    if not all(masks := with_queens(masks, queens, toroidal)):
        return 0
    problem = Problem(len(masks), queens=queens, toroidal=toroidal)
    tree = search_tree(problem, also_blocked=closed_squares(masks))
    solutions, _, _ = tree.walk(*ROOT, _UNLIMITED_WORK, None, stop)
    return solutions
