"""Checks a proof that a problem has no solution, in exact arithmetic.

The proof gives each column, diagonal and antidiagonal a weight, which is a whole number and not
negative. A square weighs as much as its three lines together. The queens of a solution share no
line, so their squares cannot weigh more than all the lines do. Each free row needs a queen, so if
the lightest open squares of those rows already weigh more than that, there is no solution.

Nothing here trusts the code that found the weights: the open squares are worked out again from the
problem, and Python's integers neither round nor overflow.
"""

from collections.abc import Callable, Mapping
from operator import index
from typing import NamedTuple

from queenkit.problem import Problem


class LineWeights(NamedTuple):
    """The weights by column, by row - column and by row + column. A missing line weighs nothing.

    On a torus, the last two keys are taken modulo the size.
    """

    columns: Mapping[int, int]
    diagonals: Mapping[int, int]
    antidiagonals: Mapping[int, int]


class Shortage(NamedTuple):
    """The queens of `rows` free rows need the weight `needed`, and the lines have `available`."""

    rows: int
    needed: int
    available: int


def check_line_weights(
    problem: Problem, weights: LineWeights, between_rows: Callable[[], None] = lambda: None
) -> Shortage | None:
    """The shortage that the weights prove, or None if they prove nothing."""
    columns, diagonals, antidiagonals = (
        {line: index(weight) for line, weight in family.items()} for family in weights
    )
    every_weight = [*columns.values(), *diagonals.values(), *antidiagonals.values()]
    if min(every_weight, default=0) < 0:
        return None

    def diagonals_through(row: int, column: int) -> tuple[int, int]:
        if problem.toroidal:
            return (row - column) % problem.size, (row + column) % problem.size
        return row - column, row + column

    free_rows = set(range(problem.size)).difference(row for row, _ in problem.queens)
    free_columns = set(range(problem.size)).difference(column for _, column in problem.queens)
    given_diagonals = {diagonals_through(*queen)[0] for queen in problem.queens}
    given_antidiagonals = {diagonals_through(*queen)[1] for queen in problem.queens}
    needed, available = 0, sum(every_weight)
    for row in free_rows:
        between_rows()
        open_squares = [
            columns.get(column, 0) + diagonals.get(diagonal, 0) + antidiagonals.get(antidiagonal, 0)
            for column in free_columns
            if problem.allows(row, column)
            for diagonal, antidiagonal in [diagonals_through(row, column)]
            if diagonal not in given_diagonals and antidiagonal not in given_antidiagonals
        ]
        needed += min(open_squares, default=0)
    return Shortage(len(free_rows), needed, available) if needed > available else None
