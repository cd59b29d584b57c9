"""Estimates the count of an empty torus from random paths through the tree that would count it.

A path ends where few squares are open, and what lies below is counted exactly. That count, times
the branches passed on the way, is an unbiased estimate (Knuth, 1975).
"""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from math import inf, log
from random import Random

from queenkit.engines.sampling.result import Estimate, exact_estimate
from queenkit.engines.sampling.runs import Run, estimate_by
from queenkit.engines.torus import Piece, Tree
from queenkit.machine import isa_code
from queenkit.problem import Problem
from queenkit.work import Monitor, map_in_threads

SUPPORTS = {"toroidal"}
MAX_SIZE = 49  # Past it, nearly every path dies, and the few that live carry all the weight.

_LARGEST_COUNTED = 25  # Up to here, counting is quicker than sampling.


class Paths:
    work = 100_000

    def __init__(self, size: int) -> None:
        self._tree = Tree(size)
        *self._ends, self._length = accumulate(self._tree.work)

    def run(self, population: int, seed: int, stop: bytearray) -> Run:
        """The paths are spread over the orbits at even steps of work, from a random start."""
        random, tree = Random(seed), self._tree
        start, step = random.random(), self._length / population
        places = ((path + start) * step for path in range(population))
        total = 0.0
        for orbit, paths in Counter(bisect_right(self._ends, at) for at in places).items():
            found = tree.orbits.sample(isa_code(), orbit, paths, random.getrandbits(64), stop)
            total += found * step / tree.work[orbit]
        return Run(log(total) if total else -inf)


def estimate_count(
    problem: Problem, precision: float, seed: int, threads: int, monitor: Monitor
) -> Estimate:
    if problem.size <= _LARGEST_COUNTED:
        tree = Tree(problem.size)
        orbits = (Piece(orbit, ()) for orbit in range(len(tree.triples)))
        subtotals = map_in_threads(tree.count, orbits, threads, monitor)
        return exact_estimate(problem, sum(subtotal for _, subtotal in subtotals), seed)
    return estimate_by(Paths(problem.size), problem, precision, seed, threads, monitor)


def estimate_frequencies(
    problem: Problem, precision: float, seed: int, threads: int, monitor: Monitor
) -> tuple[Estimate, list[list[float]]]:
    """The translations make all squares alike."""
    frequencies = [[1 / problem.size] * problem.size for _ in range(problem.size)]
    return estimate_count(problem, precision, seed, threads, monitor), frequencies
