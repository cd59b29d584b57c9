"""Which units to count, in what order, and how many at a time."""

import time
from collections.abc import Callable, Iterator
from itertools import islice
from math import gcd, isqrt
from typing import NamedTuple

Shard = tuple[int, int]
"""(i, k): every k-th unit, starting from unit i. Shards cost alike, since neighbours do."""

WHOLE: Shard = (0, 1)

_PAGE = 1024


class Counted(NamedTuple):
    """The subtotal of each unit of a batch, and the time that one thread took for them."""

    subtotals: dict[int, int]
    seconds: float


class Backlog:
    """The units of a shard, how many are `done` with what `subtotal`, and which to count next.

    They come in steps of the golden ratio. However few are done, they are then a fair sample of the
    rest, which makes a forecast of the time honest.
    """

    def __init__(self, units: range) -> None:
        self.units, self.done, self.subtotal = units, 0, 0
        self._step = golden_step(len(units))
        self._step_back = pow(self._step, -1, len(units) or 1)
        # For each page of turns, a bit for each. A plan may have far more units than are ever done.
        self._skipped: dict[int, int] = {}
        self._waiting = iter(self)
        self._drawn, self._counted, self._seconds = 0, 0, 0.0

    def __iter__(self) -> Iterator[int]:
        count = len(self.units)
        for first in range(0, count, _PAGE):
            skipped = self._skipped.get(first // _PAGE, 0)
            if skipped.bit_count() < _PAGE:
                for turn in range(first, min(first + _PAGE, count)):
                    if not skipped >> turn - first & 1:
                        yield self.units[turn * self._step % count]

    def skip(self, unit: int, subtotal: int) -> None:
        """Before the first draw, take in a unit that was counted earlier."""
        page, bit = divmod(unit // self.units.step * self._step_back % len(self.units), _PAGE)
        self._skipped[page] = self._skipped.get(page, 0) | 1 << bit
        self.done += 1
        self.subtotal += subtotal

    def draw(self, seconds: float, workers: int) -> list[int]:
        """A batch of about `seconds`, by the pace so far. It is empty at the end."""
        fitting = int(seconds * self._counted / self._seconds) if self._seconds else 1
        # A batch is never longer than the sample that sized it, and the last batches are short so
        # that no worker idles.
        length = max(1, min(fitting, self._counted, (self._to_count - self._drawn) // 4 // workers))
        self._drawn += length
        return list(islice(self._waiting, length))

    def record(self, batch: Counted) -> None:
        self.done += len(batch.subtotals)
        self.subtotal += sum(batch.subtotals.values())
        self._counted += len(batch.subtotals)
        self._seconds += batch.seconds

    def expected_seconds(self) -> float:
        """For all that was not skipped, on one thread. It is 0 until a batch has come back."""
        return self._seconds * self._to_count / max(1, self._counted)

    @property
    def _to_count(self) -> int:
        return len(self.units) - self.done + self._counted


def shard_units(units: int, shard: Shard) -> range:
    return range(shard[0], units, shard[1])


def golden_step(count: int) -> int:
    """About 0.618 of `count`, and coprime to it. The search's units depend on the exact value."""
    step = (isqrt(5 * count**2) - count) // 2
    while gcd(step, count) > 1:
        step += 1
    return step


def count_batch(
    count_unit: Callable[[int, bytearray], int], units: list[int], stop: bytearray
) -> Counted:
    started = time.perf_counter()
    subtotals = {unit: count_unit(unit, stop) for unit in units if not stop[0]}
    return Counted(subtotals, time.perf_counter() - started)
