"""Estimate the number of solutions."""

from numbers import Real
from random import SystemRandom

from queenkit.engines.estimating import estimate_count
from queenkit.engines.sampling.result import Estimate
from queenkit.errors import InputError, argument, quoted, whole_number
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.machine import thread_count
from queenkit.work import Monitor, Progress

DEFAULT_PRECISION = 0.01
_FINEST_PRECISION, _COARSEST_PRECISION = 1e-6, 0.5


def estimate(
    problem: ProblemLike,
    *,
    precision: float = DEFAULT_PRECISION,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """An estimate of the number of solutions, with a 95% interval, from random samples.

    Unless a short search finds the exact number, it samples until the relative standard error is at
    most `precision`. The same `seed` gives the same estimate on any number of threads. After
    `timeout` seconds it returns the estimate so far, whose `finished` is False. If the samples give
    no interval that can be trusted, at that time or at all, UnfinishedError is raised.
    """
    problem, monitor = as_problem(problem), Monitor(timeout, progress)
    if not (isinstance(precision, Real) and _FINEST_PRECISION <= precision <= _COARSEST_PRECISION):
        raise InputError(
            f"{argument('precision')} is a relative error from {_FINEST_PRECISION:f} to "
            f"{_COARSEST_PRECISION}, such as 0.01 for 1%, not {quoted(precision)}"
        )
    seed = SystemRandom().getrandbits(32) if seed is None else whole_number("the seed", seed, 0)
    return estimate_count(problem, float(precision), seed, thread_count(threads), monitor)
