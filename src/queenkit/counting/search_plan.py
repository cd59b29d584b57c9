"""The plan search-1, which cuts a count by backtracking or exact search into subtrees.

A subtree starts from a few placed queens, and is weighted to stand for their symmetric images too.
Placing the four border queens first is the idea of Takaken and Thomas Preußer.

docs/checkpoints.md defines the units. Checkpoints rely on that: a change needs a new plan name.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import prod

from queenkit.counting.schedule import golden_step
from queenkit.engines import backtracking, choose, exact
from queenkit.engines.masks import row_masks
from queenkit.problem import Problem, is_empty
from queenkit.squares import Square

_GROUPS = 4  # A row that is split has its columns in this many interleaved groups.
_LEAST_UNITS = 64
_MOST_SPLIT_ROWS = 14
_SOLUTIONS_A_UNIT = 1 << 20

Start = tuple[tuple[Square, ...], int]
"""Queens to search on from, and their weight: how many such starts this one stands for."""


class SearchPlan:
    """A unit is one start, and a quarter of the columns in each of its next few free rows."""

    name = "search-1"
    method = "search"

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._masks = row_masks(problem)
        self.engine = choose.for_subtrees(problem)
        self._starts = list(_starts(problem))
        self._groups: list[int] = []
        parts = len(self._starts)
        wanted = max(_LEAST_UNITS, self._rough_solutions() // _SOLUTIONS_A_UNIT)
        for row in self._free_rows(self._starts[0][0])[:_MOST_SPLIT_ROWS]:
            if parts < wanted:
                self._groups.append(max(1, min(_GROUPS, self._masks[row].bit_count())))
                parts *= self._groups[-1]
        # A shard takes every k-th unit, so with plain numbering it could always get the same group
        # of a row, and cost more than another. Units are therefore permuted, by a multiplication
        # modulo parts + 1. That leaves one spare unit, which is empty.
        self.units = parts + 1
        self._step = golden_step(self.units)

    def part(self, unit: int) -> tuple[tuple[Square, ...], int, list[int]]:
        """The unit's start and weight, and for each row a mask of the columns that it tries."""
        digits, place = divmod(unit * self._step % self.units, len(self._starts))
        (queens, weight), masks = self._starts[place], list(self._masks)
        for row, groups in zip(self._free_rows(queens), self._groups, strict=False):
            digits, group = divmod(digits, groups)
            columns = [1 << c for c in range(len(masks)) if masks[row] >> c & 1]
            masks[row] = sum(columns[group::groups])
        # Digits that are left over mark an empty unit: the spare one, or a repeat of a start that
        # has fewer free rows than are split.
        return queens, 0 if digits else weight, masks

    def count_unit(self, unit: int, stop: bytearray) -> int:
        return self.count_unit_by(self.engine, unit, stop)

    def recount_unit(self, unit: int, stop: bytearray) -> int:
        return self.count_unit_by(backtracking if self.engine is exact else exact, unit, stop)

    def count_unit_by(self, engine: choose.SubtreeCounter, unit: int, stop: bytearray) -> int:
        queens, weight, masks = self.part(unit)
        return weight and weight * engine.count_masks(masks, queens, self.problem.toroidal, stop)

    def _free_rows(self, queens: Iterable[Square]) -> list[int]:
        taken = {row for row, _ in queens}
        return [row for row in range(self.problem.size) if row not in taken]

    def _rough_solutions(self) -> int:
        """A guess that only sizes the units. It uses no floats, so every machine gets the same."""
        rows = self._free_rows(self.problem.queens)
        free, choices = len(rows), (self._masks[row].bit_count() for row in rows)
        orders = prod(Fraction(count * left, free) for left, count in enumerate(choices, 1))
        thinning = Fraction(1, 3) if self.problem.toroidal else Fraction(2, 5)
        images = max(weight for _, weight in self._starts)
        return int(orders * thinning ** (free**2 // self.problem.size)) // images


def _starts(problem: Problem) -> Iterator[Start]:
    size = problem.size
    if size < 4 or not is_empty(problem):
        yield tuple(sorted(problem.queens)), 1
    elif problem.toroidal:
        # Shifting the columns puts the first queen in the corner, and mirroring keeps it there.
        for column in range(2, size // 2 + 1):
            yield ((0, 0), (1, column)), size * (1 if 2 * column == size else 2)
    else:
        yield from _border_starts(size)


def _border_starts(size: int) -> Iterator[Start]:
    """The queens of the four edges, where they are the least of their eight images.

    Then the top one is the nearest to a corner. A corner queen serves two edges.
    """
    last = size - 1
    for top in range(size // 2):
        places = range(max(top, 1), size - max(top, 1))
        for left, right, bottom in product(places if top else [0], places, places):
            if left == right or top == bottom or left == top != 0:
                continue
            edges = (top, left, right, bottom)
            # Only a queen as near to a corner as the top one can give a lesser image.
            images = _images(edges, last) if {top, last - top} & {left, right, bottom} else None
            if images is None or edges == min(images):
                queens = {(0, top), (left, 0), (right, last), (last, bottom)}
                yield tuple(sorted(queens)), len(images) if images else 8


def _images(edges: tuple[int, int, int, int], last: int) -> set[tuple[int, int, int, int]]:
    images = set()
    top, left, right, bottom = edges
    for _ in range(4):
        images |= {(top, left, right, bottom), (left, top, bottom, right)}
        top, left, right, bottom = last - left, bottom, top, last - right
    return images
