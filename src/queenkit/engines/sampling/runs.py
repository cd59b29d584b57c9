"""Repeats a sampler's runs until their average is precise enough, with more samples if need be.

Each run has a seed of its own, and runs are added up in order, so the number of threads does not
change the result.
"""

from collections.abc import Generator
from contextlib import closing
from itertools import count
from math import ceil, exp, inf, log, sqrt
from random import Random
from typing import NamedTuple, Protocol

import numpy

from queenkit.engines.density import Floats
from queenkit.engines.sampling.result import Estimate
from queenkit.errors import UnfinishedError
from queenkit.problem import Problem
from queenkit.work import Monitor, map_in_threads

_FEWEST_RUNS = 16  # With fewer runs, their spread says too little about the error.
_FIRST_POPULATION = 256
_LARGEST_POPULATION = 1 << 16

_MOST_WORK_IN_A_RUN = 500_000_000
_WORK_IN_A_TASK = 10_000_000

# A few runs may agree by luck, and miss the rare large ones. So whatever the precision, sampling
# does not stop at a large error or after few runs, least of all once an average has collapsed.
# Runs are cheapest on sparse boards, where the risk is greatest, so a least work is asked for too.
_LARGEST_ERROR_TO_STOP = 0.1
_FEWEST_RUNS_TO_STOP, _FEWEST_RUNS_AFTER_A_COLLAPSE = 32, 96
_LEAST_WORK_TO_STOP = 30_000_000


class Run(NamedTuple):
    """The natural logarithm of one unbiased estimate, which is -inf if no sample finished.

    `shares` may give, for each of some squares, the part of those solutions that use it.
    """

    log_estimate: float
    shares: Floats | None = None


class Sampler(Protocol):
    work: int
    """The cost of each member of a run's population. A core does about 500 million a second."""

    def run(self, population: int, seed: int, stop: bytearray) -> Run: ...


class Average:
    """The estimates may be far too large for floats, so all sums are relative to the largest."""

    def __init__(self, population: int, work: int) -> None:
        self.population, self._work_in_a_run = population, population * work
        self.runs = self.finished_runs = 0
        self._log_largest = -inf
        self._sum = self._sum_of_squares = 0.0
        self._uses: Floats = numpy.zeros(1)

    def add(self, log_estimate: float, shares: Floats | None = None) -> None:
        self.runs += 1
        if log_estimate == -inf:
            return
        self.finished_runs += 1
        largest = max(self._log_largest, log_estimate)
        shrink, estimate = exp(self._log_largest - largest), exp(log_estimate - largest)
        self._log_largest = largest
        self._sum = self._sum * shrink + estimate
        self._sum_of_squares = self._sum_of_squares * shrink**2 + estimate**2
        if shares is not None:
            self._uses = self._uses * shrink + shares * estimate

    def has_collapsed(self) -> bool:
        """Whether a few runs carry most of the weight: the effective number is under half.

        Their spread then tends to understate the error, since larger ones are yet to be seen.
        """
        return self.runs >= _FEWEST_RUNS and self._sum**2 <= self._sum_of_squares * self.runs / 2

    def runs_needed(self, precision: float) -> int | None:
        if self.runs < _FEWEST_RUNS:
            return None
        excess = self.relative_error() / min(precision, _LARGEST_ERROR_TO_STOP)
        is_first = self.population == _FIRST_POPULATION
        least = _FEWEST_RUNS_TO_STOP if is_first else _FEWEST_RUNS_AFTER_A_COLLAPSE
        least = max(least, _LEAST_WORK_TO_STOP // self._work_in_a_run)
        return max(self.runs, least, ceil(self.runs * excess**2))

    def log_mean(self) -> float:
        return self._log_largest + log(self._sum / self.runs)

    def shares(self) -> Floats:
        return self._uses / self._sum

    def relative_error(self) -> float:
        variance = (self.runs * self._sum_of_squares / self._sum**2 - 1) / (self.runs - 1)
        # Runs on a tiny problem may all agree, and yet be off by the weight of a sample or two.
        return sqrt(max(variance, (2 / (self.population * self.runs)) ** 2))

    def log_margin(self) -> float:
        """Half the width of the 95% interval around `log_mean`."""
        # Fisher's series for the quantile of Student's t, good to 0.001 from 15 degrees of freedom.
        degrees = self.runs - 1
        return (1.960 + 2.372 / degrees + 2.823 / degrees**2) * self.relative_error()


def estimate_by(
    sampler: Sampler,
    problem: Problem,
    precision: float,
    seed: int,
    threads: int,
    monitor: Monitor,
    shares: Floats | None = None,
) -> Estimate:
    """An estimate that can be trusted. It falls short of `precision` only if the time ran out.

    `shares` receives the average of those of the runs.
    """
    average = _trusted_average(sampler, precision, Random(seed), threads, monitor)
    if shares is not None:
        shares[:] = average.shares()
    middle, margin = average.log_mean() / log(10), average.log_margin() / log(10)
    return Estimate(
        problem=problem,
        log10=middle,
        log10_low=middle - margin,
        log10_high=middle + margin,
        relative_error=average.relative_error(),
        finished=average.runs_needed(precision) == average.runs,
        seed=seed,
    )


def _trusted_average(
    sampler: Sampler, precision: float, seeds: Random, threads: int, monitor: Monitor
) -> Average:
    # The population grows at least once, and then while a hopeless problem would not take long.
    largest = min(_LARGEST_POPULATION, _MOST_WORK_IN_A_RUN // sampler.work)
    population, finished_runs = _FIRST_POPULATION, 0
    while population <= max(largest, 4 * _FIRST_POPULATION):
        average = Average(population, sampler.work)
        runs = _runs(sampler, population, Random(seeds.getrandbits(64)), threads, monitor)
        try:
            with closing(runs):
                while not average.has_collapsed():
                    needed = average.runs_needed(precision)
                    monitor.report(average.runs, needed)
                    if needed == average.runs:
                        return average
                    average.add(*next(runs))
        except UnfinishedError as error:
            if average.runs < _FEWEST_RUNS:
                raise UnfinishedError(f"{error}, too soon for an interval") from None
            return average
        population, finished_runs = 4 * population, finished_runs + average.finished_runs
    if not finished_runs:
        raise UnfinishedError(
            "no sample reached a solution, so there is no estimate; the problem may still have "
            "solutions, and solving it would tell"
        )
    raise UnfinishedError(
        "the problem has solutions, but so few samples reach one that their weights collapse, and "
        "no interval can be trusted; if it has few, an exact count may be quick"
    )


def _runs(
    sampler: Sampler, population: int, seeds: Random, threads: int, monitor: Monitor
) -> Generator[Run, None, None]:
    def run_each(task: list[int], stop: bytearray) -> list[Run]:
        return [sampler.run(population, seed, stop) for seed in task]

    # Short runs are bundled, more of them as time goes on, so that the threads seldom wait.
    most = ceil(_WORK_IN_A_TASK / (population * sampler.work))
    tasks = ([seeds.getrandbits(64) for _ in range(min(most, 4 + done // 8))] for done in count())
    with closing(map_in_threads(run_each, tasks, threads, monitor, in_order=True)) as results:
        for _, runs in results:
            yield from runs
