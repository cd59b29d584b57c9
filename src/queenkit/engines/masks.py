"""The open squares of a problem: a bitset for each row, or at any size a grid of free lines."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from queenkit.problem import Problem
from queenkit.squares import Square

MAX_SIZE = 32  # A bitset has so many columns.


class Grid(NamedTuple):
    """The rows and columns without a given queen, and a flag for each diagonal that is closed."""

    rows: list[int]
    columns: list[int]
    diagonals: bytearray  # By row - column + size - 1.
    antidiagonals: bytearray  # By row + column.


def free_grid(problem: Problem) -> Grid:
    """What the given queens and the excluded lines leave. Blocked squares are still in it."""
    size, is_torus = problem.size, problem.toroidal
    rows, columns, diagonals, antidiagonals = (bytearray(2 * size) for _ in range(4))
    for row, column in problem.queens:
        rows[row] = columns[column] = 1
        diagonals[row - column + size - 1] = antidiagonals[row + column] = 1
        if is_torus:
            # A wrapped diagonal continues on the flat one whose number differs by `size`. A
            # negative index counts from the end, so this finds it on either side.
            diagonals[row - column - 1] = antidiagonals[row + column - size] = 1
    for difference in problem.excluded_diagonals:
        diagonals[difference + size - 1] = 1
    for total in problem.excluded_antidiagonals:
        antidiagonals[total] = 1
    free_rows, free_columns = ([i for i in range(size) if not kind[i]] for kind in (rows, columns))
    return Grid(free_rows, free_columns, diagonals[:-1], antidiagonals[:-1])


def row_masks(problem: Problem) -> list[int]:
    lines = range(problem.size)
    masks = [sum(problem.allows(row, column) << column for column in lines) for row in lines]
    return with_queens(masks, problem.queens, problem.toroidal)


def with_queens(masks: Sequence[int], queens: Iterable[Square], toroidal: bool) -> list[int]:
    """Each queen becomes the only square of her row, and what she attacks leaves the others."""
    size, masks = len(masks), list(masks)
    for row, column in queens:
        for other in range(size):
            reached = {column, column + other - row, column - other + row}
            if toroidal:
                reached = {line % size for line in reached}
            attacked = sum(1 << line for line in reached if line >= 0)
            masks[other] &= attacked if other == row else ~attacked
    return masks


def transposed(masks: Sequence[int]) -> list[int]:
    """For each column, a bitset of its allowed rows."""
    lines = range(len(masks))
    return [sum((masks[row] >> column & 1) << row for row in lines) for column in lines]


def closed_squares(masks: Sequence[int]) -> list[Square]:
    columns = range(len(masks))
    return [(row, c) for row, mask in enumerate(masks) for c in columns if not mask >> c & 1]
