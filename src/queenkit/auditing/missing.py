"""The solutions that an audited list lacks. They are listed on demand, since they may be many."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from queenkit._native.auditing import SolutionSet
from queenkit.engines.listing import Listing
from queenkit.machine import thread_count
from queenkit.problem import Problem
from queenkit.stream import Block, BoardStream, as_block, limited
from queenkit.symmetry import SYMMETRIES, symmetries_of
from queenkit.work import Monitor


@dataclass(frozen=True)
class Missing:
    problem: Problem
    count: int
    threads: int | None
    present: SolutionSet

    def boards(self, timeout: float | None = None) -> BoardStream:
        return BoardStream(limited(self._absent(Monitor(timeout)), self.count))

    def _absent(self, monitor: Monitor) -> Iterator[Block]:
        for block in map(as_block, Listing(self.problem, thread_count(self.threads), monitor)):
            out = memoryview(array("i", [0]) * len(block.columns))
            if boards := self.present.absent(block.columns, out):
                yield Block(block.size, out).part(0, boards)

    def __getstate__(self) -> dict[str, Any]:
        """The arguments of `restored`."""
        names = ("problem", "count", "threads")
        saved = self.present.saved() if self.count else None
        return {name: getattr(self, name) for name in names} | {"saved": saved}


def restored(problem: Problem, count: int, threads: int | None, saved: bytes | None) -> Missing:
    present = empty_set(problem.size, problem)
    if saved:
        present.restore(saved)
    return Missing(problem, count, threads, present)


def empty_set(size: int, problem: Problem | None) -> SolutionSet:
    symmetries = SYMMETRIES if problem is None else symmetries_of(problem)
    return SolutionSet(size, sum(1 << symmetry.code for symmetry in symmetries))
