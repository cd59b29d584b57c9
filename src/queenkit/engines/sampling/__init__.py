"""Estimates a count by sequential Monte Carlo, for boards far too large to count.

A run fills a population of boards row by row. Each sample carries a weight, one over the chance
that the run made it, so the weights of the finished boards add up to an unbiased estimate (Knuth,
1975). Left alone, a few samples would soon carry all the weight. So columns are drawn from the
queen density, the population is resampled in stages (after Fearnhead and Clifford, 2003), and the
last rows are counted exactly. docs/estimates.md has the method.
"""

from math import ceil

import numpy
from numpy.typing import NDArray

from queenkit._native import sampling as native
from queenkit.engines.density import Density, Floats
from queenkit.engines.schedule import prove
from queenkit.machine import isa_code
from queenkit.problem import Problem
from queenkit.work import Monitor

SUPPORTS = {"queens", "blocked", "excluded_diagonals", "excluded_antidiagonals", "toroidal"}

Lines = NDArray[numpy.uint16]

# The next four constants are tuned for the least variance in a given time. None can cause a bias.
_OPEN_SQUARES_COUNTED = 52
_FEWEST_SQUARES_TO_DRAW = 6
_VARIANCE_IN_A_STAGE = 0.35
_PULL_OF_CROWDED_ROWS = 1.3

# The kernel multiplies three weights in single precision, and no product may round to zero.
_LEAST_WEIGHT, _GREATEST_WEIGHT = 1e-4, 1e4

_GOLDEN_RATIO = (5**0.5 - 1) / 2


class Plan:
    """What all runs on one problem share: the order of the rows, the stages, and the weights.

    The problem must have several free rows, each with an open square.
    """

    SUPPORTS = SUPPORTS
    MAX_SIZE = 2000

    def __init__(self, problem: Problem, monitor: Monitor, by_square: bool = False) -> None:
        self._problem, self._by_square = problem, by_square
        density = Density(problem)
        self._has_settled = density.settle(monitor)
        rows = density.kinds[0].stop
        # Steps of the golden ratio keep the unfilled rows spread over the board. Rows with a low
        # price have little room, and come earlier, which leaves more ways to finish.
        spread = numpy.arange(rows) * _GOLDEN_RATIO % 1
        turns = spread + _PULL_OF_CROWDED_ROWS * density.prices[:rows]
        order = turns[density.lines[0]].argsort(kind="stable")
        lengths = numpy.bincount(density.lines[0])[turns.argsort(kind="stable")]
        row_starts, shares = [0, *lengths.cumsum().tolist()], density.shares()[order]
        self.squares = tuple(numpy.take(density.places, k[order]) for k in density.lines[:2])

        # The kernel's lines are the columns and the diagonals, numbered from 0.
        lines = numpy.stack([(k[order] - rows).astype(numpy.uint16) for k in density.lines[1:]], 1)
        weights, full_lines = numpy.exp(-density.prices[rows:]), density.full_lines - rows

        # A line's chance to be free before a row is its share of the queens from that row on, plus
        # its chance to stay empty, which is its weight.
        free_chances = numpy.bincount(lines.ravel(), shares.repeat(3), len(weights)).astype(float)
        free_chances[full_lines:] += weights[full_lines:]

        square_weights = numpy.zeros(len(order), numpy.float32)
        stage_rows, stage_weights = [], []
        line_weights = _if_free(weights, free_chances, full_lines)
        variance = 0.0
        for row in range(rows):
            start, end = row_starts[row : row + 2]
            may_count = row > 0 and rows - row <= native.MOST_LAST_ROWS
            if may_count and _typically_open(lines[start:], free_chances) <= _OPEN_SQUARES_COUNTED:
                break
            # Drawing a row unscored adds the more variance, the fewer open squares it has.
            spare = _typically_open(lines[start:end], free_chances) - _FEWEST_SQUARES_TO_DRAW
            variance += 1 / max(spare, 1e-9)
            square_weights[start:end] = line_weights[lines[start:end]].prod(axis=1)
            free_chances[lines[start:end]] -= shares[start:end, None]
            line_weights = _if_free(weights, free_chances, full_lines)
            if variance > _VARIANCE_IN_A_STAGE or rows - row - 1 <= native.MOST_LAST_ROWS:
                variance = 0.0
                stage_rows.append(row)
                stage_weights.append(line_weights)

        # All stages add a like variance, so the cheap, late ones should get the most samples.
        survivors = [((rows - stage_rows[-1]) / (rows - row)) ** 0.5 for row in stage_rows]
        squares_left = [len(order) - row_starts[row] for row in stage_rows]
        self.work = ceil(numpy.dot(survivors, squares_left))
        self._native = native.Plan(
            len(weights),
            full_lines,
            row_starts,
            lines.ravel(),
            square_weights,
            stage_rows,
            survivors,
            numpy.array(stage_weights, numpy.float32).ravel(),
        )

    def known_count(self, threads: int, monitor: Monitor) -> int | None:
        """A density that does not settle hints at a proof that there is no solution."""
        return 0 if not self._has_settled and prove(self._problem, monitor) else None

    def run(self, population: int, seed: int, stop: bytearray) -> tuple[float, Floats | None]:
        shares = numpy.zeros(len(self.squares[0])) if self._by_square else None
        return self._native.sample(isa_code(), population, seed, shares, stop), shares


def _if_free(weights: Floats, free_chances: Floats, full_lines: int) -> Floats:
    """The weights of the lines for the rows to come, given that each line is still free."""
    given_free: Floats = weights / free_chances.clip(1e-9)
    if full_lines:
        # Only the ratios of these weights matter, so they are kept near 1.
        given_free[:full_lines] *= free_chances[:full_lines].mean()
    return given_free.clip(_LEAST_WEIGHT, _GREATEST_WEIGHT)


def _typically_open(lines: Lines, free_chances: Floats) -> float:
    """How many of the squares on these lines a typical sample leaves open."""
    return float(free_chances[lines].prod(axis=1).sum())
