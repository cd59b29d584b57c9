"""Counts or estimates the empty torus, as an exact cover and up to all of its symmetry.

The search fixes one triple of queens from each orbit in turn, and branches on the line with the
fewest open squares of all four families, an idea of Matthias Engelhardt's. Of each class of
solutions it counts only the least image. docs/torus.md has the method, and
tests/counting/simple_torus.py is its simplest form.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product
from math import gcd, inf, log
from random import Random
from typing import NamedTuple

from queenkit._native import torus as native
from queenkit.machine import isa_code
from queenkit.problem import Problem, is_empty
from queenkit.squares import Square
from queenkit.work import Monitor, map_in_threads

SUPPORTS = {"toroidal"}
MAX_SIZE = 37

_LARGEST_COUNTED = 25  # Up to here, counting is quicker than sampling.
UNIT = 1 << 32

# The work of the first orbits. Each later one is taken to cost the inverse cube of its number.
_ORBIT_WORK = (1_000_000, 550_000, 150_000, 65_000)
_LATER_ORBIT_WORK = 1_500_000


def applies_to(problem: Problem) -> bool:
    """The turn by 45 degrees needs an odd size, and a triple needs a torus with solutions."""
    size = problem.size
    return problem.toroidal and is_empty(problem) and size > 1 and gcd(size, 6) == 1


def unmet_requirement(problem: Problem) -> str | None:
    return None if applies_to(problem) else "an empty torus whose size is over 1 and coprime to 6"


class Piece(NamedTuple):
    """The least images that hold an orbit's triple and these further queens."""

    orbit: int
    queens: tuple[Square, ...]


class Tree:
    """The top of the search tree, laid along a line so that equal lengths hold about equal work.

    A node's children share its length by a guess of their work. The guesses use only whole numbers
    and plain attacks, so they stay the same whatever the kernel learns to prune. Sets of squares
    are bit masks, row by row.

    docs/checkpoints.md defines this tree. Checkpoints rely on that: a change needs a new plan name.
    """

    def __init__(self, size: int) -> None:
        self.size, self.orbits = size, native.Orbits(size)
        self.triples = [[(row, column) for row, column in t] for t in self.orbits.triples()]
        self.work = [
            _ORBIT_WORK[orbit] if orbit < len(_ORBIT_WORK) else _LATER_ORBIT_WORK // orbit**3 + 1
            for orbit in range(len(self.triples))
        ]
        self._lines = [0] * 4 * size
        for row, column in product(range(size), repeat=2):
            for line in self._lines_of((row, column)):
                self._lines[line] |= 1 << row * size + column

    def count(self, piece: Piece, stop: bytearray, plainly: bool = False) -> int:
        return self.orbits.count(isa_code(), *piece, plainly, stop)

    def pieces(self, unit: int, units: int) -> Iterator[Piece]:
        """The highest nodes of at most half a unit's length that start within this unit."""
        for orbit, start, end in _cuts(0, units * UNIT, self.work, unit):
            yield from self._pieces_below(Piece(orbit, ()), start, end, unit)

    def _pieces_below(self, node: Piece, start: int, end: int, unit: int) -> Iterator[Piece]:
        if end - start <= UNIT // 2 or len(node.queens) + 3 == self.size:
            if start // UNIT == unit:
                yield node
            return
        squares, work = self._children(node)
        for child, first, last in _cuts(start, end, work, unit):
            below = Piece(node.orbit, (*node.queens, squares[child]))
            yield from self._pieces_below(below, first, last, unit)

    def _children(self, node: Piece) -> tuple[list[Square], list[int]]:
        """The open squares of the line to branch on, and the guess of each one's work."""
        size, queens = self.size, [*self.triples[node.orbit], *node.queens]
        open_squares = (1 << size**2) - 1
        for queen in queens:
            open_squares &= ~self._reach(queen)
        filled = {line for queen in queens for line in self._lines_of(queen)}
        choices = [open_squares & mask for i, mask in enumerate(self._lines) if i not in filled]
        # The fourth queen takes the first free row, by which images are compared.
        line, squares = min(choices, key=int.bit_count) if node.queens else choices[0], []
        while line:
            squares.append(divmod((line & -line).bit_length() - 1, size))
            line &= line - 1
        left = [(open_squares & ~self._reach(square)).bit_count() for square in squares]
        work = [(count + 1) ** (size - len(queens)) for count in left]
        if not node.queens:
            # The further right she stands, the fewer of the solutions are least images.
            work = [w * (4 * size - 3 * c) for w, (_, c) in zip(work, squares, strict=True)]
        return squares, work

    def _reach(self, square: Square) -> int:
        a, b, c, d = (self._lines[line] for line in self._lines_of(square))
        return a | b | c | d

    def _lines_of(self, square: Square) -> tuple[int, int, int, int]:
        size, (row, column) = self.size, square
        diagonal, antidiagonal = (column - row) % size, (column + row) % size
        return row, size + column, 2 * size + diagonal, 3 * size + antidiagonal


class Paths:
    """Estimates the count from random paths through the tree.

    A path ends where few squares are open, and what lies below is counted exactly. That count,
    times the branches passed on the way, is an unbiased estimate (Knuth, 1975).
    """

    SUPPORTS = SUPPORTS
    MAX_SIZE = 49  # Past it, nearly every path dies, and the few that live carry all the weight.
    work, squares = 100_000, ()

    def __init__(self, problem: Problem, monitor: Monitor, by_square: bool = False) -> None:
        self._tree = Tree(problem.size)
        *self._ends, self._length = accumulate(self._tree.work)

    def known_count(self, threads: int, monitor: Monitor) -> int | None:
        if self._tree.size > _LARGEST_COUNTED:
            return None
        orbits = (Piece(orbit, ()) for orbit in range(len(self._tree.triples)))
        return sum(count for _, count in map_in_threads(self._tree.count, orbits, threads, monitor))

    def run(self, population: int, seed: int, stop: bytearray) -> tuple[float, None]:
        """The paths are spread over the orbits at even steps of work, from a random start."""
        random, tree = Random(seed), self._tree
        start, step = random.random(), self._length / population
        places = ((path + start) * step for path in range(population))
        total = 0.0
        for orbit, paths in Counter(bisect_right(self._ends, at) for at in places).items():
            found = tree.orbits.sample(isa_code(), orbit, paths, random.getrandbits(64), stop)
            total += found * step / tree.work[orbit]
        return log(total) if total else -inf, None


def _cuts(start: int, end: int, work: Sequence[int], unit: int) -> Iterator[tuple[int, int, int]]:
    """Share a stretch out by `work`. Yield the parts that touch the unit, with their two ends."""
    total = sum(work) or 1
    ends = (start + (end - start) * done // total for done in accumulate(work, initial=0))
    for part, (first, last) in enumerate(pairwise(ends)):
        if first < (unit + 1) * UNIT and last >= unit * UNIT:
            yield part, first, last
