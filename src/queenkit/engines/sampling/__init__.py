"""Estimates a count by sequential Monte Carlo, for boards far too large to count.

A run fills a population of boards row by row. Each sample carries a weight, one over the chance
that the run made it, so the weights of the finished boards add up to an unbiased estimate (Knuth,
1975). Left alone, a few samples would soon carry all the weight. So columns are drawn from the
queen density, the population is resampled in stages (after Fearnhead and Clifford, 2003), and the
last rows are counted exactly. docs/estimates.md has the method.

`plan.py` prepares the runs, and `runs.py` repeats them and judges their spread.
"""

from math import inf

import numpy

from queenkit.engines import exact
from queenkit.engines.density import Floats
from queenkit.engines.obstacles import obstacle
from queenkit.engines.sampling.plan import Plan
from queenkit.engines.sampling.result import Estimate, exact_estimate
from queenkit.engines.sampling.runs import estimate_by
from queenkit.engines.schedule import prove
from queenkit.problem import Problem, free_rows, is_empty
from queenkit.stream import Block
from queenkit.symmetry import symmetries_of
from queenkit.work import Monitor

SUPPORTS = {"queens", "blocked", "excluded_diagonals", "excluded_antidiagonals", "toroidal"}
MAX_SIZE = 2000

_ROWS_ALWAYS_COUNTED = 12


def count_outright(problem: Problem, threads: int, monitor: Monitor) -> int | None:
    """The exact count if it is quick, which must be tried before sampling.

    Samples are least reliable where solutions are few, and there the search tree is often small.
    """
    if obstacle(problem, monitor):
        return 0
    if free_rows(problem) <= _ROWS_ALWAYS_COUNTED:
        return exact.short_count(problem, threads, monitor, inf)
    return None if is_empty(problem) else exact.short_count(problem, threads, monitor)


def estimate_count(
    problem: Problem,
    precision: float,
    seed: int,
    threads: int,
    monitor: Monitor,
    frequencies: Floats | None = None,
) -> Estimate:
    """`frequencies`, by row and column, receives the part of the solutions with a queen there."""
    plan = Plan(problem, monitor, by_square=frequencies is not None)
    if not plan.has_settled and prove(problem, monitor):
        return exact_estimate(problem, 0, seed)
    shares = numpy.zeros(len(plan.rows))
    estimate = estimate_by(plan, problem, precision, seed, threads, monitor, shares)
    if frequencies is not None:
        frequencies[plan.rows, plan.columns] = shares
    return estimate


def estimate_frequencies(
    problem: Problem, precision: float, seed: int, threads: int, monitor: Monitor
) -> tuple[Estimate, list[list[float]]]:
    """An estimate, and by row and column, the part of the solutions with a queen there."""
    frequencies = numpy.zeros((problem.size, problem.size))
    if (count := count_outright(problem, threads, monitor)) is None:
        estimate = estimate_count(problem, precision, seed, threads, monitor, frequencies)
        for queen in problem.queens:
            frequencies[queen] = 1
    else:
        estimate = exact_estimate(problem, count, seed)
        for step in exact.list_solutions(problem, threads, monitor) if count else ():
            if isinstance(step, Block):
                columns = numpy.asarray(step.columns).reshape(-1, problem.size)
                numpy.add.at(frequencies, (numpy.arange(problem.size), columns), 1 / count)
    # A symmetry of the problem turns each sample into one more, for free.
    images = []
    for transpose, flip_rows, flip_columns in symmetries_of(problem):
        image = frequencies.T if transpose else frequencies
        images.append(image[:: -1 if flip_rows else 1, :: -1 if flip_columns else 1])
    return estimate, numpy.mean(images, axis=0).tolist()
