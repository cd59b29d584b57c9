"""The search tree of a problem, and a search of it that can be paused, resumed and divided.

A cursor marks a part of the tree that is still to be searched, and a slice searches such a part for
a bounded amount of work. Neither the first solution nor the order of a listing depends on the
number of threads.
"""

from array import array
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import chain
from random import Random
from typing import NamedTuple, TypeVar

from queenkit._native.exact import Tree
from queenkit.board import Board
from queenkit.engines.masks import free_grid
from queenkit.engines.schedule import Pause, Steps
from queenkit.errors import LimitError
from queenkit.machine import isa_code
from queenkit.problem import Problem, free_rows
from queenkit.squares import Square
from queenkit.stream import Block
from queenkit.work import Monitor, map_in_threads

Item = TypeVar("Item")

MAX_FREE_ROWS = 10_000

# With more free rows than this, any regular order of the lines can trap the search in a huge
# subtree with no solution, even on an empty board. A shuffled order nearly always avoids that.
_MOST_UNSHUFFLED_ROWS = 32

# The kernels count work in units of very roughly 100 ns, the same on every CPU. Slices start short,
# so that even a brief search is soon divided among the threads, and then they double in length.
_FIRST_WORK, _MOST_WORK = 1 << 12, 1 << 17
_BRIEF_WORK = 1 << 20  # A slice up to this long needs no thread, since Ctrl-C can wait for it.
_MOST_PARTS = 256
_PROGRESS_STEPS = 10**6

_BLOCK_ENTRIES = 1 << 18
_HELD_ENTRIES = 1 << 23  # Once a listing holds this many numbers, only its first part is searched.
_BLOCK_OVERHEAD = 1 << 10  # Even a nearly empty block takes memory, so it counts as this many.
_SLICES_PER_THREAD = 4


def search_tree(
    problem: Problem,
    seed: int | None = None,
    guided: bool = True,
    also_blocked: Iterable[Square] = (),
) -> Tree:
    """The given queens must not attack each other. A seed changes the first solution.

    A guided tree is smaller. One that is not has the order that the manual gives for a listing.
    """
    size, free = problem.size, free_rows(problem)
    if free > MAX_FREE_ROWS:
        raise LimitError(
            f"the exact search takes at most {MAX_FREE_ROWS:,} rows without a given queen, "
            f"and this problem has {free:,}"
        )
    rows, columns, diagonals, antidiagonals = free_grid(problem)
    if seed is not None or free > _MOST_UNSHUFFLED_ROWS:
        random = Random(seed or 0)
        rows, columns = shuffled(rows, random), shuffled(columns, random)
    elif guided:
        for lines in (rows, columns):  # A queen near the middle attacks the most, so it wins ties.
            lines.sort(key=lambda line: abs(2 * line + 1 - size))
    given = array("i", [0]) * size
    for row, column in problem.queens:
        given[row] = column
    blocked = array("i", list(chain.from_iterable(chain(problem.blocked, also_blocked))))
    closed = diagonals + antidiagonals
    return Tree(given, rows, columns, closed, blocked, problem.toroidal, guided, isa_code())


def shuffled(items: Iterable[Item], random: Random) -> list[Item]:
    """A shuffle that is the same in every version of Python, which `Random.shuffle` need not be."""
    return sorted(items, key=lambda _: random.random())


class Cursor(NamedTuple):
    """`path` leads to the next node: for each level, the branch taken and how many there are.

    The cursor covers that node and every later one in depth-first order whose path has the same
    first `fixed_levels` entries.
    """

    path: list[tuple[int, int]]
    fixed_levels: int

    def fraction(self) -> float:
        """The fraction of the tree that this covers, assuming that sibling subtrees are equal."""
        fraction, subtree = 0.0, 1.0
        for level, (branch, branches) in enumerate(self.path):
            subtree /= branches
            if level >= self.fixed_levels:
                fraction += subtree * (branches - 1 - branch)
        return fraction + subtree

    def split(self) -> list["Cursor"]:
        """Two cursors that cover the same nodes in the same order, or this one if it cannot split.

        The cut is made as near the root as possible, so that both parts are large.
        """
        for level in range(self.fixed_levels, len(self.path)):
            branch, branches = self.path[level]
            if branch + 1 < branches:
                rest = [*self.path[:level], (branch + 1, branches)]
                return [Cursor(self.path, level + 1), Cursor(rest, level)]
        return [self]


ROOT = Cursor([], 0)


class Slice(NamedTuple):
    """The result of one slice. `rest` says where to resume, and is None if the part is finished."""

    solutions: int
    kept: Block
    work: int
    rest: Cursor | None


@dataclass
class _Part:
    """A part of the tree: the boards found in it so far, and where its search goes on."""

    cursor: Cursor | None
    blocks: list[Block] = field(default_factory=list)


class Search:
    """The search of one problem's tree. It is true while any part of that is left."""

    def __init__(
        self,
        problem: Problem,
        threads: int,
        monitor: Monitor,
        seed: int | None = None,
        guided: bool = True,
    ) -> None:
        self.tree = search_tree(problem, seed, guided)
        self.work, self.share_done = 0, 0.0
        self._problem, self._threads, self._monitor = problem, threads, monitor
        self._cursors, self._wanted_parts, self._slice_work = [ROOT], 1, _FIRST_WORK

    def __bool__(self) -> bool:
        return bool(self._cursors)

    def slices(self, keep: int) -> Generator[Slice, None, None]:
        """To the end of the tree. Each ends early once it has `keep` boards, or with 0 counts."""
        while self:
            yield from self._round(keep)

    def find_in_round(self) -> Steps[Board]:
        with closing(self._round(keep=1)) as slices:
            for done in slices:
                self.report()
                yield done.kept.board(0) if done.solutions else Pause(self.share_done)

    def report(self) -> None:
        self._monitor.report(round(self.share_done * _PROGRESS_STEPS), _PROGRESS_STEPS)

    def list_in_order(self) -> Steps[Block]:
        """Depth first. What other threads find in later parts is held until its turn comes."""
        keep = max(1, _BLOCK_ENTRIES // self._problem.size)
        width = 1 if self._threads == 1 else _SLICES_PER_THREAD * self._threads
        parts = [_Part(ROOT)]
        while parts:
            held = sum(len(b.columns) + _BLOCK_OVERHEAD for part in parts for b in part.blocks)
            active = width if held < _HELD_ENTRIES else 1
            _split_earliest(parts, active)
            running = [part for part in parts if part.cursor][:active]
            slices = self._advance([part.cursor for part in running if part.cursor], keep)
            for part, done in zip(running, slices, strict=True):
                part.cursor = done.rest
                if done.solutions:
                    part.blocks.append(done.kept)
            for part in parts:
                yield from part.blocks
                part.blocks = []
                if part.cursor:
                    break
            parts = [part for part in parts if part.cursor or part.blocks]
            yield Pause()

    def _round(self, keep: int) -> Generator[Slice, None, None]:
        """Split the largest parts, and search every part for one slice.

        Each split starts a new descent from near the root. As with restarts, this keeps one bad
        early choice from trapping the whole search, and unlike restarts it repeats no work.
        """
        cursors, self._cursors = _split_largest(self._cursors, self._wanted_parts), []
        self._wanted_parts = min(4 * self._wanted_parts, _MOST_PARTS)
        with closing(self._advance(cursors, keep)) as slices:
            for cursor, done in zip(cursors, slices, strict=True):
                self.work += done.work
                self.share_done += cursor.fraction() - (done.rest.fraction() if done.rest else 0)
                if done.rest:
                    self._cursors.append(done.rest)
                yield done

    def _advance(self, cursors: Sequence[Cursor], keep: int) -> Generator[Slice, None, None]:
        """One slice from each cursor, in the same order."""
        # A slice first retraces its path from the root, which on a large grid takes about an eighth
        # of the square of its rows. The budget grows by that square, so that most work is new.
        size, budget = self._problem.size, self._slice_work + free_rows(self._problem) ** 2
        self._slice_work = min(2 * self._slice_work, _MOST_WORK)

        def walk(index: int, stop: bytearray) -> Slice:
            cursor, boards = cursors[index], array("i", [0]) * (keep * size)
            solutions, work, path = self.tree.walk(*cursor, budget, boards or None, stop)
            del boards[solutions * size :]
            rest = None if path is None else Cursor(path, cursor.fixed_levels)
            return Slice(solutions, Block(size, memoryview(boards)), work, rest)

        indices = range(len(cursors))
        if min(self._threads, len(cursors)) == 1 and budget <= _BRIEF_WORK:
            for index in indices:
                self._monitor.check()
                yield walk(index, bytearray(1))
            return
        # Many slices end early. They are put in order here, so that no thread waits for a long one.
        early: dict[int, Slice] = {}
        with closing(map_in_threads(walk, indices, self._threads, self._monitor)) as finished:
            for index in indices:
                while index not in early:
                    early.update([next(finished)])
                yield early.pop(index)


def _split_largest(cursors: list[Cursor], wanted: int) -> list[Cursor]:
    """The cursors, with the largest split until there are `wanted` or none can be split."""
    waiting = [(-cursor.fraction(), cursor) for cursor in cursors]
    heapify(waiting)
    whole: list[Cursor] = []
    while waiting and len(waiting) + len(whole) < wanted:
        parts = heappop(waiting)[1].split()
        if len(parts) == 1:
            whole += parts
            continue
        for part in parts:
            heappush(waiting, (-part.fraction(), part))
    return [cursor for _, cursor in sorted(waiting)] + whole


def _split_earliest(parts: list[_Part], width: int) -> None:
    """Split the earliest parts, since what they find is wanted soonest."""
    missing = width - sum(part.cursor is not None for part in parts)
    for index, part in enumerate(parts):  # The loop also visits the parts that it inserts.
        if missing <= 0:
            return
        if part.cursor:
            part.cursor, *later = part.cursor.split()
            parts[index + 1 : index + 1] = map(_Part, later)
            missing -= len(later)
