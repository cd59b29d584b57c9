"""Plans cut a count into numbered units, the same on every CPU and for any number of threads.

docs/checkpoints.md defines the units. Checkpoints rely on that: a change needs a new plan name.
The two longer plans have files of their own.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache, partial
from io import StringIO
from itertools import accumulate
from typing import Protocol

from queenkit.counting.search_plan import SearchPlan
from queenkit.counting.shifts_plan import ShiftsPlan
from queenkit.engines import backtracking, choose, exact, halves, shifts, torus
from queenkit.engines.halves.shares import UNRANKED, all_shares, rank_of
from queenkit.engines.halves.sieve import count_walk, masks_of, walk_of
from queenkit.engines.halves.tiles import Tile, count_tile, order_weight
from queenkit.engines.masks import row_masks
from queenkit.engines.torus import Tree
from queenkit.problem import Problem

# A wider tile reuses each list more often, and a narrower one loses less in a crash.
_TILE_EDGES = {20: 10, 21: 8, 22: 6, 23: 4, 24: 3, 25: 3, 26: 2, 27: 2, 28: 2}
# From size 29, a unit takes a few seconds at most, and the slowest about four times the mean.
_TORUS_UNITS = {23: 1 << 5, 25: 1 << 6, 29: 1 << 10, 31: 1 << 13, 35: 1 << 23, 37: 1 << 28}


class Plan(Protocol):
    """The subtotals of all units add up to the number of solutions."""

    name: str
    method: str
    problem: Problem
    units: int

    def count_unit(self, unit: int, stop: bytearray) -> int: ...

    def recount_unit(self, unit: int, stop: bytearray) -> int:
        """The same subtotal, by a route that shares no inner loop with `count_unit`."""


class HalvesPlan:
    """A unit is a few shares of the even columns, times a few shares of the odd ones."""

    name = "halves-1"
    method = "halves"

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.masks = row_masks(problem)
        self._edge = _TILE_EDGES.get(problem.size, 16 if problem.size < 20 else 1)
        self._bands = [
            (shares, first, bisect_left(shares.odd_columns, least.rank, key=rank_of))
            for shares in all_shares(problem, self.masks)
            for first, least in list(enumerate(shares.even_columns))[:: self._edge]
        ]
        widths = (-((start - len(s.odd_columns)) // self._edge) for s, _, start in self._bands)
        self._starts = [0, *accumulate(widths)]
        self.units = self._starts[-1]
        self._kernels = choose.for_tiles(problem, self.units)

    def tile(self, unit: int) -> Tile:
        band = bisect_right(self._starts, unit) - 1
        shares, first, start = self._bands[band]
        start += (unit - self._starts[band]) * self._edge
        evens = shares.even_columns[first : first + self._edge]
        odds = shares.odd_columns[start : start + self._edge]
        weights = [
            even.copies * (1 if odd.rank == UNRANKED else order_weight(even.rank, odd.rank))
            for even in evens
            for odd in odds
        ]
        even_rows, odd_rows = (
            rows[bisect_left(rows, evens[0].rank, key=rank_of) :]
            for rows in (shares.even_rows, shares.odd_rows)
        )
        return Tile(evens, odds, even_rows, odd_rows, weights)

    def count_unit(self, unit: int, stop: bytearray) -> int:
        return self._count_by(self._kernels[0], unit, stop)

    def recount_unit(self, unit: int, stop: bytearray) -> int:
        return self._count_by(self._kernels[1], unit, stop)

    def _count_by(self, kernel: str, unit: int, stop: bytearray) -> int:
        tile = self.tile(unit)
        if kernel == "join":
            return count_tile(self.masks, tile, stop)
        if kernel == "sieve":
            return count_walk(self.masks, walk_of(tile), stop, shifts=False)
        # A constrained problem gives every choice of rows the weight 1, so only columns are cut.
        return sum(
            step.weight * backtracking.count_masks(masks_of(step, self.masks), [], False, stop)
            for step in walk_of(tile).steps
        )


class OrbitsPlan:
    """A unit is a few neighbouring subtrees of a torus. It adds up the sizes of their classes."""

    name = "orbits-1"
    method = "orbits"

    def __init__(self, problem: Problem) -> None:
        self.problem, self.tree = problem, Tree(problem.size)
        self.units = _TORUS_UNITS.get(problem.size, 8)

    def count_unit(self, unit: int, stop: bytearray) -> int:
        return sum(self.tree.count(piece, stop) for piece in self.tree.pieces(unit, self.units))

    def recount_unit(self, unit: int, stop: bytearray) -> int:
        pieces = self.tree.pieces(unit, self.units)
        return sum(self.tree.count(piece, stop, plainly=True) for piece in pieces)


# A released name is never dropped, since a checkpoint can only be finished by its own plan. No name
# is reused, and that includes shifts-1, which no release wrote.
PLANS: dict[str, Callable[[Problem], Plan]] = {
    "halves-1": HalvesPlan,
    "orbits-1": OrbitsPlan,
    "search-1": SearchPlan,
    "shifts-2": partial(ShiftsPlan, cycles=False),
    "shifts-3": ShiftsPlan,
}


def new_plan(problem: Problem, engine: choose.Engine) -> Plan:
    newest: dict[choose.Engine, str]
    newest = {exact: "search-1", halves: "halves-1", shifts: "shifts-3", torus: "orbits-1"}
    return PLANS[newest[engine]](problem)


@lru_cache(maxsize=2)
def stored_plan(name: str, problem_json: str) -> Plan:
    """The plan that a checkpoint or a Dask client names."""
    from queenkit.formats.instances import read_problem

    return PLANS[name](read_problem(StringIO(problem_json)))
