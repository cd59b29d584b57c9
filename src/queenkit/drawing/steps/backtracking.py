"""Backtracking as textbooks give it: from the top, each rank from the left, with no look ahead.

It is written to be watched. The engines that are written to be fast are in `queenkit.engines`.
"""

from collections.abc import Generator, Iterator, Set
from statistics import fmean
from typing import Any

from queenkit.drawing.panel import Position
from queenkit.drawing.steps.trace import Node, Step, Trace, cut, plain_listing
from queenkit.problem import Problem
from queenkit.squares import Square, square_name
from queenkit.words import counted
from queenkit.work import Monitor

_LISTING = """\
fill(rank):
  if rank = 0: stop, with a solution
  for each file, from the left:
    if the square is safe:
      put a queen on it
      fill(rank - 1)
      take the queen off again
  go back to the rank above"""
_START, _SOLVED, _PLACING, _GOING_BACK = [0], [1], [2, 3, 4], [7]

_Placed = tuple[int | None, Square | None]  # A node's parent, and its square.


def trace(problem: Problem, monitor: Monitor) -> Trace:
    nodes: list[_Placed] = [(None, None)]
    steps = cut(_steps(problem, nodes), monitor)
    return Trace(
        problem,
        title="Backtracking",
        about="Fill the ranks from the top, and go back when one has no safe square. "
        "It misses nothing, but its work grows exponentially.",
        listing_title="The method",
        listing=plain_listing(_LISTING),
        counter_names=["Squares tried", "Queens placed", "Backtracks"],
        steps=steps,
        seconds_per_step=0.5,
        tree=_laid_out(nodes[: steps[-1].newest + 1]),
        impossible=steps[-1].node == 0,  # The search is back at its root.
    )


def _steps(problem: Problem, nodes: list[_Placed]) -> Iterator[Step]:
    """Each queen that is placed joins the `nodes`."""
    size, position = problem.size, Position(problem, problem.queens)
    tried = backtracks = 0

    def step(text: str, lines: list[int], node: int, queens: Set[Square], **marks: Any) -> Step:
        placed = len(nodes) - 1
        counters = [tried, placed, backtracks]
        return Step(text, sorted(queens), counters, lines, node=node, newest=placed, **marks)

    def fill(row: int, parent: int, queens: frozenset[Square]) -> Generator[Step, None, bool]:
        """Returns whether this row and those below it could be filled."""
        nonlocal tried, backtracks
        if (rank := size - row) == 0:
            text = f"Every rank has a queen: a solution, after {counted(tried, 'square')} tried."
            yield step(text, _SOLVED, parent, queens)
            return True
        given = sorted(queen for queen in problem.queens if queen[0] == row)
        squares = given or [(row, column) for column in range(size)]
        which = "first"
        for place, square in enumerate(squares):
            tried += 1
            if position.attackers(square) or not problem.allows(*square):
                continue
            node, name, with_it = len(nodes), square_name(square, size), queens | {square}
            nodes.append((parent, square))
            text = f"The {which} safe square of rank {rank} is {name}, so the queen goes there."
            if given:
                text = f"Rank {rank} has a given queen, on {name}."
            yield step(text, _PLACING, node, with_it, focus=square, rejected=squares[:place])
            position.put(square)
            if (yield from fill(row + 1, node, with_it)):
                return True
            position.lift(square)
            which = "next"
        backtracks += row > 0
        outcome = f"the search goes back to rank {rank + 1}" if row else "there is no solution"
        text = f"Rank {rank} has no {'other ' * (which == 'next')}safe square, so {outcome}."
        yield step(text, _GOING_BACK, parent, queens, rejected=[] if given else squares)
        return False

    yield step(f"The search starts in rank {size}, at the left.", _START, 0, problem.queens)
    yield from fill(0, 0, problem.queens)


def _laid_out(nodes: list[_Placed]) -> list[Node]:
    """The leaves stand evenly apart, and every other node midway over its own leaves."""
    leaves = sorted(set(range(len(nodes))) - {parent for parent, _ in nodes})
    below = {leaf: [(place + 0.5) / len(leaves)] for place, leaf in enumerate(leaves)}
    for node in reversed(range(1, len(nodes))):
        below.setdefault(nodes[node][0] or 0, []).extend(below[node])
    return [Node(*both, round(fmean(below[node]), 4)) for node, both in enumerate(nodes)]
