"""Proofs that a problem has no solution, for problems that a search could never finish.

The linear relaxation of a problem lets a queen be spread over several squares. If even that has no
solution, Farkas's lemma gives a weight for every line that shows it. `checker/line_weights.py`
explains such a proof and confirms it, so the weights may be sought in floating point: first by
scaling the queen density, which is cheap, and then by the linear program itself.
"""

from collections.abc import Iterator

import numpy

from queenkit.checker.line_weights import LineWeights, Shortage, check_line_weights
from queenkit.engines.density import Density, Floats, Indices
from queenkit.problem import Problem, free_rows
from queenkit.work import Monitor, run_stoppable

MAX_PROGRAM_ROWS = 300  # The linear program takes several seconds here, and grows steeply.

# Scaling finds a large shortage in a few sweeps, and a slight one only after thousands.
_SWEEPS_BEFORE_PROGRAM, _MOST_SWEEPS = 64, 1024
_MOST_SQUARE_VISITS = 1 << 28  # This ends the scaling of a large board after some ten seconds.
_SETTLED = 1e-9  # Prices that change by less than this give a solution of the relaxation.
_PRECISION_BITS = 40  # With weights up to 2**40, the sums below fit 64 bits.

_HIGHS_OPTIONS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "threads": 1,
    # The program is highly degenerate. At 100 rows the simplex method takes many seconds, and the
    # interior point method a tenth of one. Any dual solution will do, so it needs no crossover.
    "solver": "ipx",
    "run_crossover": "off",
    "presolve": "off",
    "ipm_optimality_tolerance": 1e-10,
}


def seek_weights(problem: Problem, monitor: Monitor) -> Iterator[float | str]:
    """Before each step a guess of its seconds, and at the end any reason that has been confirmed.

    Every free row and column must have an open square.
    """
    density = Density(problem)
    for step in _candidates(density, free_rows(problem) <= MAX_PROGRAM_ROWS, monitor):
        if not isinstance(step, numpy.ndarray):
            yield step
        elif shortage := _confirmed(problem, density, step, monitor):
            yield (
                "there are too few columns and diagonals to go round: they can be given weights "
                f"that total {shortage.available:,}, yet a queen in each of the {shortage.rows:,} "
                f"free rows would need at least {shortage.needed:,}"
            )
            return


def _candidates(density: Density, use_program: bool, monitor: Monitor) -> Iterator[float | Floats]:
    """Prices that may make a proof, between the guesses of seconds."""
    squares, earlier = len(density.lines[0]), density.prices.copy()
    affordable = min(_MOST_SWEEPS, _MOST_SQUARE_VISITS // squares)
    for sweep in range(1, 1 + (_SWEEPS_BEFORE_PROGRAM if use_program else affordable)):
        yield 0
        monitor.check()
        if density.sweep() < _SETTLED:
            return
        if sweep.bit_count() == 1:
            # The prices of overfull lines rise at a steady rate, while the others level off. The
            # recent rise therefore becomes a proof several times sooner than the prices do.
            yield density.prices - earlier
            earlier = density.prices.copy()
    if use_program:
        yield (squares / 25_000) ** 1.5  # A rough fit to measured times.
        yield run_stoppable(lambda stop: _dual_prices(density, stop), monitor)


def _dual_prices(density: Density, stop: bytearray) -> Floats:
    """Spread as many queens as can be over the open squares, with at most one on each line.

    If they are fewer than the free rows, the dual solution of that program proves it.
    """
    import highspy  # It is slow to load, and scaling finds most proofs.

    squares, lines = len(density.lines[0]), len(density.prices)
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = squares, lines
    program.sense_ = highspy.ObjSense.kMaximize
    program.col_cost_ = numpy.ones(squares)
    program.col_lower_, program.col_upper_ = [0] * squares, [highspy.kHighsInf] * squares
    program.row_lower_, program.row_upper_ = [-highspy.kHighsInf] * lines, [1] * lines
    program.a_matrix_.start_ = list(range(0, 4 * squares + 1, 4))
    program.a_matrix_.index_ = numpy.stack(density.lines, axis=1).ravel().tolist()
    program.a_matrix_.value_ = [1] * (4 * squares)

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, value in _HIGHS_OPTIONS.items():
        solver.setOptionValue(name, value)
    solver.cbIpmInterrupt.subscribe(lambda event: event.interrupt(bool(stop[0])))
    solver.passModel(program)
    solver.run()
    solution = solver.getSolution()
    return numpy.array(solution.row_dual) if solution.dual_valid else numpy.zeros(lines)


def _confirmed(
    problem: Problem, density: Density, prices: Floats, monitor: Monitor
) -> Shortage | None:
    """Round the prices as coarsely as possible, so that the proof has small numbers."""
    row_starts = numpy.flatnonzero(numpy.diff(density.lines[0], prepend=-1))

    def is_proof(weights: Floats | Indices) -> bool:
        squares = sum(weights[lines] for lines in density.lines[1:])
        return bool(numpy.minimum.reduceat(squares, row_starts).sum() > weights.sum())

    weights = numpy.zeros(len(prices))
    for kind in density.kinds[1:]:
        # If each of these lines takes a queen, a change to all of them alike leaves a proof valid.
        is_full = len(prices[kind]) == len(row_starts)
        weights[kind] = prices[kind] - prices[kind].min() if is_full else prices[kind].clip(0)
    if not is_proof(weights):
        return None
    for bits in range(_PRECISION_BITS + 1):
        monitor.check()
        if is_proof(whole := numpy.rint(weights / weights.max() * 2**bits).astype(numpy.int64)):
            return check_line_weights(problem, _by_line(problem, density, whole), monitor.check)
    return None


def _by_line(problem: Problem, density: Density, weights: Indices) -> LineWeights:
    columns, diagonals, antidiagonals = (
        dict(zip(density.places[kind], weights[kind], strict=True)) for kind in density.kinds[1:]
    )
    diagonals = {place - (problem.size - 1): weight for place, weight in diagonals.items()}
    if problem.toroidal:
        diagonals = {line % problem.size: weight for line, weight in diagonals.items()}
    return LineWeights(columns, diagonals, antidiagonals)
