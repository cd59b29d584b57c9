"""Local search, exact search and decimation in turn, until one of them has the answer.

Very loose problems suit the first, tight ones the second, and large ones in between the third. It
is hard to tell them apart in advance. A portfolio (Gomes and Selman, "Algorithm portfolios", 2001)
costs a small multiple of its best member, so this is the best engine for one solution of a
constrained problem. Turns are measured in work, so the result is the same on every machine.

On a large problem, depth-first search never gets back to its first choices. Decimation makes them
well: it puts most queens where a solution most likely has them (native/exact/decimation.hpp), and
searches only for the rest. An attempt that fails proves nothing.
"""

from array import array
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from queenkit._native.exact import Tree
from queenkit.board import Board, board_of
from queenkit.engines import exact, local
from queenkit.engines.exact.search import ROOT, Search
from queenkit.engines.obstacles import contradiction
from queenkit.engines.schedule import Impossible, Pause, Steps
from queenkit.problem import Problem, free_rows
from queenkit.work import Monitor, map_in_threads

_SQUARES_LEFT = 300  # The exact search settles a grid of this many open squares in milliseconds.
_MOST_SQUARES = 1 << 20  # Decimation takes about 100 bytes for each, on each thread.
_WORK_PER_SQUARE = 20


@dataclass
class Portfolio:
    local_steps: float  # For each unit of the exact search's work, local search gets these steps,
    decimation_work: int  # and decimation these units.
    finishing_work: int  # An attempt of decimation searches so long for the last queens.

    SUPPORTS = exact.SUPPORTS & local.SUPPORTS
    MAX_SIZE = local.MAX_SIZE

    def find_solution(
        self, problem: Problem, seed: int | None, threads: int, monitor: Monitor
    ) -> Steps[Board]:
        local_seeds, decimation_seeds = local.attempt_seeds(seed), local.attempt_seeds(seed)
        if board := local.first_attempt(problem, next(local_seeds), monitor):
            yield board
        if reason := contradiction(problem):
            yield Impossible(problem, reason)
            return
        search, saved_work = Search(problem, threads, monitor, seed), 0
        # An attempt of decimation reads every square once, and the open ones many times.
        reading, squares = (problem.size + free_rows(problem) ** 2) // 32, search.tree.open_squares
        cost = reading + _WORK_PER_SQUARE * squares + self.finishing_work
        while True:
            earlier_work = search.work
            yield from search.find_in_round()
            if not search:
                return
            work, pause = search.work - earlier_work, Pause(search.share_done)
            attempts, saved_work = divmod(saved_work + self.decimation_work * work, cost)
            if attempts and 2 * _SQUARES_LEFT < squares <= _MOST_SQUARES:
                seeds = islice(decimation_seeds, attempts)
                yield self.decimate(problem, search.tree, seeds, threads, monitor) or pause
            steps = int(self.local_steps * work)
            yield local.attempt(problem, next(local_seeds), steps, monitor) or pause

    def decimate(
        self, problem: Problem, tree: Tree, seeds: Iterable[int], threads: int, monitor: Monitor
    ) -> Board | None:
        """The board of the earliest seed that gives one, whichever thread finishes first."""

        def attempt(seed: int, stop: bytearray) -> Board | None:
            rest = tree.decimated(_SQUARES_LEFT, local.native_seed(seed), stop)
            columns = array("i", [0]) * problem.size
            solutions, _, _ = rest.walk(*ROOT, self.finishing_work, columns, stop)
            return board_of(memoryview(columns)) if solutions else None

        with closing(map_in_threads(attempt, seeds, threads, monitor, in_order=True)) as results:
            return next((board for _, board in results if board), None)
