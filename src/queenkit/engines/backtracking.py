"""Backtracking row by row, with bitsets of the attacked columns, in every vector lane at once.

The bitsets are the idea of Martin Richards ("Backtracking algorithms in MCPL using bit patterns
and recursion", 1997). A node costs very little and nothing is pruned early, so this is the best
engine for listing an empty board, which it does in lexicographic order, and for counting a torus
or a loosely constrained board with few free rows.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing

from queenkit._native import backtracking as native
from queenkit.engines.masks import row_masks
from queenkit.engines.schedule import Steps
from queenkit.machine import isa_code
from queenkit.problem import Problem
from queenkit.squares import Square
from queenkit.stream import Block
from queenkit.work import Monitor, map_in_threads

SUPPORTS = {"queens", "blocked", "excluded_diagonals", "excluded_antidiagonals", "toroidal"}
MAX_SIZE = 32

_MOST_PREFIXES = 1024


def list_solutions(problem: Problem, threads: int, monitor: Monitor) -> Steps[Block]:
    board, isa = native.MaskedBoard(row_masks(problem), problem.toroidal), isa_code()

    def complete(prefixes: native.Prefixes, stop: bytearray) -> bytes:
        return board.solutions(isa, prefixes, stop)

    # A large board has few solutions for each prefix, so it takes more of them at a time.
    tasks = _prefixes(board, _MOST_PREFIXES << 2 * (problem.size > 20))
    with closing(map_in_threads(complete, tasks, threads, monitor, in_order=True)) as results:
        for _, columns in results:
            if columns:
                yield Block(problem.size, memoryview(columns).cast("i"))


def count_masks(
    masks: Sequence[int], queens: Sequence[Square], toroidal: bool, stop: bytearray
) -> int:
    return native.MaskedBoard(masks, toroidal).count(isa_code(), queens, stop)


def _prefixes(board: native.MaskedBoard, at_a_time: int) -> Iterator[native.Prefixes]:
    cursor = native.PrefixCursor(board)
    while not cursor.finished:
        yield cursor.next(at_a_time)
