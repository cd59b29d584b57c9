"""Estimate a count: repeat the runs of a sampler until their average is precise enough.

Each run has a seed of its own, and runs are added up in order, so the number of threads does not
change the result.
"""

from collections.abc import Generator
from contextlib import closing
from itertools import count
from math import ceil, exp, inf, log, sqrt
from random import Random

import numpy

from queenkit.engines import exact
from queenkit.engines.choose import Run, Sampler, for_estimating
from queenkit.engines.density import Floats
from queenkit.engines.obstacles import obstacle
from queenkit.engines.sampling.result import Estimate, exact_estimate
from queenkit.errors import UnfinishedError
from queenkit.problem import Problem, free_rows, is_empty
from queenkit.stream import Block
from queenkit.symmetry import symmetries_of
from queenkit.work import Monitor, map_in_threads

_ROWS_ALWAYS_COUNTED = 12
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


def estimate_count(
    problem: Problem,
    precision: float,
    seed: int,
    threads: int,
    monitor: Monitor,
    frequencies: Floats | None = None,
) -> Estimate:
    """An estimate that can be trusted. It falls short of `precision` only if the time ran out.

    `frequencies` receives, for each open square, the part of the solutions with a queen there.
    """
    engine = for_estimating(problem)
    if (known := _count_outright(problem, threads, monitor)) is not None:
        if known and frequencies is not None:
            for step in exact.list_solutions(problem, threads, monitor):
                if isinstance(step, Block):
                    boards = numpy.asarray(step.columns).reshape(-1, problem.size)
                    numpy.add.at(frequencies, (numpy.arange(problem.size), boards), 1 / known)
        return exact_estimate(problem, known, seed)
    sampler = engine(problem, monitor, frequencies is not None)
    if (known := sampler.known_count(threads, monitor)) is not None:
        return exact_estimate(problem, known, seed)
    average = trusted_average(sampler, precision, seed, threads, monitor)
    if frequencies is not None:
        frequencies[sampler.squares] = average.shares()
    return average.estimate(problem, precision, seed)


def estimate_frequencies(
    problem: Problem, precision: float, seed: int, threads: int, monitor: Monitor
) -> tuple[Estimate, list[list[float]]]:
    """An estimate, and by row and column, the part of the solutions with a queen there."""
    size = problem.size
    if problem.toroidal and is_empty(problem):  # The translations make all squares alike.
        alike = [[1 / size] * size for _ in range(size)]
        return estimate_count(problem, precision, seed, threads, monitor), alike
    frequencies = numpy.zeros((size, size))
    estimate = estimate_count(problem, precision, seed, threads, monitor, frequencies)
    for queen in problem.queens:
        frequencies[queen] = 1
    # A symmetry of the problem turns each sample into one more, for free.
    images = []
    for transpose, flip_rows, flip_columns in symmetries_of(problem):
        image = frequencies.T if transpose else frequencies
        images.append(image[:: -1 if flip_rows else 1, :: -1 if flip_columns else 1])
    return estimate, numpy.mean(images, axis=0).tolist()


def _count_outright(problem: Problem, threads: int, monitor: Monitor) -> int | None:
    """The exact count if it is quick.

    Samples are least reliable where solutions are few, and there the search tree is often small.
    """
    if obstacle(problem, monitor):
        return 0
    if free_rows(problem) <= _ROWS_ALWAYS_COUNTED:
        return exact.short_count(problem, threads, monitor, inf)
    return None if is_empty(problem) else exact.short_count(problem, threads, monitor)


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

    def shares(self) -> Floats:
        return self._uses / self._sum

    def relative_error(self) -> float:
        variance = (self.runs * self._sum_of_squares / self._sum**2 - 1) / (self.runs - 1)
        # Runs on a tiny problem may all agree, and yet be off by the weight of a sample or two.
        return sqrt(max(variance, (2 / (self.population * self.runs)) ** 2))

    def estimate(self, problem: Problem, precision: float, seed: int) -> Estimate:
        # Fisher's series for the quantile of Student's t, good to 0.001 from 15 degrees of freedom.
        degrees, error = self.runs - 1, self.relative_error()
        margin = (1.960 + 2.372 / degrees + 2.823 / degrees**2) * error / log(10)
        middle = (self._log_largest + log(self._sum / self.runs)) / log(10)
        return Estimate(
            problem=problem,
            log10=middle,
            log10_low=middle - margin,
            log10_high=middle + margin,
            relative_error=error,
            finished=self.runs_needed(precision) == self.runs,
            seed=seed,
        )


def trusted_average(
    sampler: Sampler, precision: float, seed: int, threads: int, monitor: Monitor
) -> Average:
    # The population grows at least once, and then while a hopeless problem would not take long.
    largest = min(_LARGEST_POPULATION, _MOST_WORK_IN_A_RUN // sampler.work)
    population, finished_runs, seeds = _FIRST_POPULATION, 0, Random(seed)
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
