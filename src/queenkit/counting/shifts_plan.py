"""The plans that cut the count of a plain board into walks round necklaces of columns.

docs/checkpoints.md defines the units. Checkpoints rely on that: a change needs a new plan name.
"""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

from queenkit.counting.schedule import Shard, shard_units
from queenkit.engines import shifts
from queenkit.engines.halves.shares import rank_of
from queenkit.engines.halves.sieve import Walk, count_walk, recount_walk
from queenkit.engines.halves.tiles import Share
from queenkit.engines.masks import row_masks
from queenkit.problem import Problem, is_plain


class Cut(NamedTuple):
    """A larger unit reuses more of its work, and a smaller one loses less in a crash."""

    walks: int  # At most so many walks go to a unit,
    arcs: int = 1  # each is cut into so many arcs,
    even_rows: int = 1 << 16  # and the shares of the even rows into parts of about so many.


_CUTS = {
    **dict.fromkeys((*range(1, 16), 17, 19), Cut(64)),
    **dict.fromkeys((16, 18, 21), Cut(16)),
    20: Cut(6),
    **dict.fromkeys((22, 23), Cut(8)),
    **dict.fromkeys((24, 25), Cut(4)),
    **dict.fromkeys((26, 27), Cut(2)),
    28: Cut(1, 1, 1000),
    29: Cut(1, 2, 1000),
    30: Cut(1, 4, 450),
    31: Cut(1, 4, 450),
    32: Cut(1, 8, 450),
}
_CYCLE_CUTS = {
    **dict.fromkeys(range(1, 18, 2), Cut(10)),
    19: Cut(7),
    21: Cut(2),
    23: Cut(1),
    25: Cut(1, 2),
    27: Cut(1, 3, 1000),
    29: Cut(1, 7, 500),
    31: Cut(1, 40, 450),
}
# The work of each size, in counts of size 18: from sampled units up to 30 (the benchmark suite
# "projection"), and extrapolated from there.
_WORK = {23: 4.1e3, 24: 1.2e4, 25: 1.1e5, 26: 5.6e5, 27: 4.8e6, 28: 2e7, 29: 1.9e8, 30: 8.7e8}
_GROWTH = 6


class Band(NamedTuple):
    """The units whose even columns have one rank. Each list of shares is sorted by rank."""

    rank: int
    odd_columns: list[Share]
    even_rows: list[Share]
    odd_rows: list[Share]

    def kept(self, shares: list[Share]) -> list[Share]:
        return shares[bisect_left(shares, self.rank, key=rank_of) :]

    def pieces(self, shares: list[Share], length: int) -> int:
        """How many pieces of at most that length the kept shares make."""
        return -((bisect_left(shares, self.rank, key=rank_of) - len(shares)) // length)


class ShiftsPlan:
    """A unit is a walk round a few necklaces of columns, with some or all choices of rows.

    An odd board walks whole cycles, and its plan is then shifts-3. Those keep more tables and
    listings from step to step than the short walks of shifts-2, which older checkpoints hold.
    """

    method = "shifts"

    def __init__(self, problem: Problem, *, cycles: bool = True) -> None:
        self._cycles = cycles and problem.size % 2 == 1
        self.name = "shifts-3" if self._cycles else "shifts-2"
        self.problem = problem
        self.masks = row_masks(problem)
        self._cut = cut = (_CYCLE_CUTS if self._cycles else _CUTS)[problem.size]
        self._bands = list(_bands(problem.size, self._cycles))
        self._weights_in = cache(self._weigh_walks)
        self._hands = [band.pieces(band.odd_columns, cut.walks) for band in self._bands]
        self._parts = [band.pieces(band.even_rows, cut.even_rows) for band in self._bands]
        units = (cut.arcs * prod(pieces) for pieces in zip(self._hands, self._parts, strict=True))
        self._firsts = [0, *accumulate(units)]
        self.units = self._firsts[-1]

    def walk(self, unit: int) -> Walk:
        index = bisect_right(self._firsts, unit) - 1
        band, cut, size = self._bands[index], self._cut, self.problem.size
        # A band's walks are split into hands: hand h has walks h, h + hands and so on, so the hands
        # cost alike. The first may have one walk more. Hands are therefore numbered from another
        # start in each band, or one shard could get all the larger ones.
        hands, parts = self._hands[index], self._parts[index]
        part, arc = divmod((unit - self._firsts[index]) // hands, cut.arcs)
        hand = (unit - self._firsts[index] + index) % hands
        weighed = zip(band.kept(band.odd_columns), self._weights_in(index), strict=True)
        walks = [(share.members, weight) for share, weight in weighed if weight]
        steps = []
        for odd_columns, weight in walks[hand::hands]:
            if self._cycles:
                whole = shifts.cycle_from(size, band.rank, odd_columns)
            else:
                whole = shifts.steps_from(size, band.rank, odd_columns, weight)
            steps += whole[len(whole) * arc // cut.arcs : len(whole) * (arc + 1) // cut.arcs]
        # Parts are of like length, but end only where a rank does, to keep its shifts together.
        rows = band.kept(band.even_rows)
        first, last = (_rank_start(rows, len(rows) * end // parts) for end in (part, part + 1))
        return Walk(steps, rows[first:last], band.kept(band.odd_rows))

    def count_unit(self, unit: int, stop: bytearray) -> int:
        return count_walk(self.masks, self.walk(unit), stop, shifts=True)

    def recount_unit(self, unit: int, stop: bytearray) -> int:
        return recount_walk(self.masks, self.walk(unit), stop)

    def _weigh_walks(self, index: int) -> bytes:
        size, band = self.problem.size, self._bands[index]
        shares = band.kept(band.odd_columns)
        return bytes(shifts.walk_weight(size, band.rank, share.members) for share in shares)


def core_seconds(problem: Problem, shard: Shard, units: int) -> float | None:
    """A rough forecast for a shard with so many `units`, where even one of them takes a while.

    It is None unless they are those of a large plain board by shifts. A small count gives the scale
    for this CPU.
    """
    if not is_plain(problem) or problem.size < min(_WORK):
        return None
    if units != len(shard_units(ShiftsPlan(problem).units, shard)):
        return None
    plan, started = ShiftsPlan(Problem(18)), time.process_time()
    for unit in range(plan.units):
        plan.count_unit(unit, bytearray(1))
    known = min(problem.size, max(_WORK))
    work = _WORK[known] * float(_GROWTH ** (problem.size - known))
    return (time.process_time() - started) * work / shard[1]


def _rank_start(shares: list[Share], at: int) -> int:
    return at if at == len(shares) else bisect_left(shares, shares[at].rank, key=rank_of)


def _bands(size: int, cycles: bool) -> Iterator[Band]:
    evens, odds = (size + 1) // 2, size // 2
    for queens in range(1 if size % 2 else (evens + 1) // 2, evens + 1):
        even = shifts.ranked_shares(evens, queens, or_complement=4 * queens == size)
        odd = starts = rows = even
        if size % 2:
            odd = shifts.unranked(shifts.ranked_shares(odds, queens - 1, or_complement=False))
            if cycles:
                starts = shifts.least_turns(odd, odds)
                rows = shifts.neighbours_of_each_mirror_pair(even, evens)
            else:
                starts, rows = odd, shifts.one_of_each_mirror_pair(even, evens)
        for rank in sorted({share.rank for share in even}):
            yield Band(rank, starts, rows, odd)
