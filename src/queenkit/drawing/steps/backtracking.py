"""Backtracking as textbooks give it: row by row, each row from the left, with no look ahead.

It is written to be watched. The engines that are written to be fast are in `queenkit.engines`.
"""

from collections.abc import Generator, Iterator

from queenkit.drawing.position import Position
from queenkit.drawing.steps.trace import Step, Trace, cut, plain_listing
from queenkit.problem import Problem
from queenkit.squares import Square
from queenkit.words import counted
from queenkit.work import Monitor

_LISTING = """\
fill(row):
  if row > n: stop, with a solution
  for each column, from the left:
    if the square is safe:
      put a queen on it
      fill(row + 1)
      take the queen off again
  go back to the row above"""
_START, _SOLVED, _PLACING, _GOING_BACK = [0], [1], [2, 3, 4], [7]


def trace(problem: Problem, monitor: Monitor) -> Trace:
    search = _Search(problem)
    steps, is_whole = cut(search.steps(), monitor)
    return Trace(
        problem,
        title="Backtracking",
        about="Fill the rows from the top, and go back when one has no safe square. "
        "It misses nothing, but its work grows exponentially.",
        listing_title="The method",
        listing=plain_listing(_LISTING),
        counter_names=["Squares tried", "Queens placed", "Backtracks"],
        steps=steps,
        seconds_per_step=0.5,
        impossible=is_whole and not search.is_solved,
    )


class _Search:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.is_solved = False
        self.position = Position(problem, problem.queens)
        self.tried = self.placed = self.backtracks = 0

    def steps(self) -> Iterator[Step]:
        yield self._step("The search starts in row 1, at the left.", _START)
        self.is_solved = yield from self._fill(0)
        if self.is_solved:
            effort = f"{counted(self.tried, 'square')} tried"
            yield self._step(f"Every row has a queen: a solution, after {effort}.", _SOLVED)

    def _fill(self, row: int) -> Generator[Step, None, bool]:
        """Returns whether this row and those below it could be filled."""
        if row == self.problem.size:
            return True
        given = sorted(queen for queen in self.problem.queens if queen[0] == row)
        squares = given or [(row, column) for column in range(self.problem.size)]
        is_first_try = True
        for place, square in enumerate(squares):
            self.tried += 1
            if self.position.attackers(square) or not self.problem.allows(*square):
                continue
            self.placed += 1
            if not given:
                self.position.put(square)
            text = _placing_text(square, bool(given), is_first_try)
            yield self._step(text, _PLACING, square, squares[:place])
            if (yield from self._fill(row + 1)):
                return True
            if not given:
                self.position.lift(square)
            is_first_try = False
        dead_end = f"Row {row + 1} has no {'' if is_first_try else 'other '}safe square"
        outcome = f"the search goes back to row {row}" if row else "there is no solution"
        self.backtracks += row > 0
        yield self._step(f"{dead_end}, so {outcome}.", _GOING_BACK, None, [] if given else squares)
        return False

    def _step(
        self,
        text: str,
        lines: list[int],
        focus: Square | None = None,
        rejected: list[Square] | None = None,
    ) -> Step:
        counters = [self.tried, self.placed, self.backtracks]
        return Step(text, sorted(self.position.queens), counters, lines, focus, rejected or ())


def _placing_text(square: Square, is_given: bool, is_first_try: bool) -> str:
    row, column = square[0] + 1, square[1] + 1
    if is_given:
        return f"Row {row} has a given queen, in column {column}."
    if is_first_try:
        return f"The first safe square of row {row} is in column {column}, so a queen goes there."
    return f"The queen of row {row} moves on to its next safe square, in column {column}."
