"""The maximum-entropy queen density: the most even way to spread the missing queens.

Each open square gets a share of a queen, so that every free row and column holds one queen and
every diagonal at most one. The most even such spread has a simple form: each line has a price, and
a square's share is exp(-cost), where its cost is the sum of the prices of its four lines. Sinkhorn
scaling finds the prices: it corrects all the rows, then the columns, then each kind of diagonal.

If no such spread exists, the problem has no solution. The shares then stay finite and never
settle, while the prices of the overfull lines rise without end.

The density is that of Simkin, "The number of n-queens configurations" (2021). Nobel, Agrawal and
Boyd treat it as a convex problem in "Computing tighter bounds on the n-queens constant via
Newton's method" (2021).
"""

import numpy
from numpy.typing import NDArray

from queenkit.engines.masks import free_grid
from queenkit.problem import Problem
from queenkit.work import Monitor

Floats = NDArray[numpy.float64]
Indices = NDArray[numpy.intp]


class Density:
    """It starts from prices of zero. Memory grows as the square of the number of free rows.

    The lines that have an open square are numbered in one series, which indexes `prices`. `kinds`
    cuts it into the rows, the columns, the diagonals and the antidiagonals, and `places` has each
    line's row, column, row - column + size - 1 or row + column. `lines` has an array for each kind:
    for each open square, in reading order, the number of its line. The first `full_lines` must each
    hold a queen. The others may stay empty, and their prices are never negative.
    """

    def __init__(self, problem: Problem) -> None:
        rows, columns = _open_squares(problem)
        wrap = problem.size if problem.toroidal else 2 * problem.size
        diagonals = (rows - columns + (problem.size - 1)) % wrap
        self.lines: list[Indices] = []
        self.places: list[int] = []
        self.kinds: list[slice] = []
        for places in (rows, columns, diagonals, (rows + columns) % wrap):
            first, is_open = len(self.places), numpy.bincount(places) > 0
            self.lines.append((first + is_open.cumsum() - 1)[places])
            self.places += numpy.flatnonzero(is_open).tolist()
            self.kinds.append(slice(first, len(self.places)))
        self.prices = numpy.zeros(len(self.places))
        self.full_lines: int = self.kinds[3 if problem.toroidal else 1].stop

    def shares(self) -> Floats:
        """For each open square, its share of a queen."""
        costs = numpy.zeros(len(self.lines[0]))
        for lines in self.lines:
            costs += self.prices[lines]
        return numpy.exp(-costs)

    def sweep(self) -> float:
        """Correct every line once. Return the largest change of a price, which is 0 at the end."""
        # The shares are made anew from the prices, since one that underflows could not recover.
        shares, changes = self.shares(), numpy.zeros(len(self.prices))
        for kind, lines in zip(self.kinds, self.lines, strict=True):
            loads = numpy.bincount(lines, shares, len(self.prices)).astype(float)
            if kind.start >= self.full_lines:
                # A diagonal's chance to stay empty counts as one more square, on no other line.
                loads[kind] += numpy.exp(-self.prices[kind])
            loads[loads == 0] = 1
            shares /= loads[lines]
            changes[kind] = numpy.log(loads[kind])
        self.prices += changes
        self.prices[self.full_lines :] = self.prices[self.full_lines :].clip(0)  # Against rounding.
        return float(numpy.abs(changes).max(initial=0))

    def settle(self, monitor: Monitor, tolerance: float = 1e-3, most_sweeps: int = 100) -> bool:
        """Sweep until no price changes by more than `tolerance`. Return whether that happened."""
        for _ in range(most_sweeps):
            monitor.check()
            if self.sweep() <= tolerance:
                return True
        return False


def _open_squares(problem: Problem) -> tuple[Indices, Indices]:
    """The rows and columns of the squares that are allowed, and that no given queen attacks."""
    rows, columns, diagonals, antidiagonals = (
        numpy.array(lines, numpy.intp) for lines in free_grid(problem)
    )
    is_open = (diagonals == 0)[numpy.subtract.outer(rows + problem.size - 1, columns)]
    is_open &= (antidiagonals == 0)[numpy.add.outer(rows, columns)]
    blocked = numpy.array(list(problem.blocked), numpy.intp).reshape(-1, 2)
    blocked = blocked[numpy.isin(blocked[:, 0], rows) & numpy.isin(blocked[:, 1], columns)]
    is_open[rows.searchsorted(blocked[:, 0]), columns.searchsorted(blocked[:, 1])] = False
    row_places, column_places = is_open.nonzero()
    return rows[row_places], columns[column_places]
