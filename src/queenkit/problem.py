"""A problem: a board size, and what else a solution must respect."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from itertools import chain
from typing import Any

from queenkit.errors import InputError, LimitError, is_list, quoted, true_or_false, whole_number
from queenkit.notebook import svg_of
from queenkit.pickles import public
from queenkit.squares import Square, as_squares, square_name

LARGEST_SIZE = 4 * 10**18  # A diagonal's number, up to twice this, must fit in int64.

_NONE: frozenset[Any] = frozenset()  # Shared, since a file may have a million problems.


@public
@dataclass(frozen=True, init=False, repr=False)
class Problem:
    """Place `size` queens, keeping the given `queens` and avoiding the `blocked` squares.

    A square is a chess name such as "b4", or a (row, column) pair counted from 0. No queen may
    stand where row - column is in `excluded_diagonals`, or row + column in
    `excluded_antidiagonals`. On a `toroidal` board, attacks wrap around the edges; the excluded
    lines do not. Given queens may attack each other: such a problem just has no solution.
    """

    size: int
    queens: frozenset[Square]
    blocked: frozenset[Square]
    excluded_diagonals: frozenset[int]
    excluded_antidiagonals: frozenset[int]
    toroidal: bool

    def __init__(
        self,
        size: int,
        *,
        queens: Iterable[str | Square] = (),
        blocked: Iterable[str | Square] = (),
        excluded_diagonals: Iterable[int] = (),
        excluded_antidiagonals: Iterable[int] = (),
        toroidal: bool = False,
    ) -> None:
        size = board_size(size)
        given = as_squares("queens", queens, size)
        vars(self).update(
            size=size,
            queens=frozenset(given),
            _packed_queens=array("q", chain.from_iterable(given)),
            blocked=frozenset(as_squares("blocked", blocked, size)) or _NONE,
            excluded_diagonals=_lines("diagonal", excluded_diagonals, range(1 - size, size)),
            excluded_antidiagonals=_lines(
                "antidiagonal", excluded_antidiagonals, range(2 * size - 1)
            ),
            toroidal=true_or_false("toroidal", toroidal),
        )

    def allows(self, row: int, column: int) -> bool:
        """Whether the square is neither blocked nor on an excluded line."""
        return not (
            (row, column) in self.blocked
            or row - column in self.excluded_diagonals
            or row + column in self.excluded_antidiagonals
        )

    _repr_svg_ = svg_of

    def __repr__(self) -> str:
        parts = [str(self.size)]
        for name in ("queens", "blocked", "excluded_diagonals", "excluded_antidiagonals"):
            if items := sorted(getattr(self, name)):
                shown = [
                    repr(square_name(item, self.size) if isinstance(item, tuple) else item)
                    for item in items[:32]
                ]
                parts.append(f"{name}=[{', '.join(shown + ['...'] * (len(items) > 32))}]")
        return f"Problem({', '.join(parts + ['toroidal=True'] * self.toroidal)})"


_CONSTRAINTS = tuple(field.name for field in fields(Problem) if field.name != "size")


def board_size(size: object) -> int:
    size = whole_number("the board size", size, 1)
    if size > LARGEST_SIZE:
        raise LimitError(f"the board size must be at most {LARGEST_SIZE:,}")
    return size


def packed_queens(problem: Problem) -> memoryview:
    """The given queens as int64 row, column, row, column, ...; far quicker to walk than the set."""
    return memoryview(vars(problem)["_packed_queens"]).toreadonly()


def constraints(problem: Problem) -> set[str]:
    """The names of the fields that the problem sets, other than its size.

    They are read from the class, so a new constraint reaches no engine until one declares it.
    """
    return {name for name in _CONSTRAINTS if getattr(problem, name)}


def is_empty(problem: Problem) -> bool:
    """Whether no square is given or ruled out. The board may still be a torus."""
    return constraints(problem) <= {"toroidal"}


def is_plain(problem: Problem) -> bool:
    """Whether this is the classic problem: an empty, flat board."""
    return not constraints(problem)


def free_rows(problem: Problem) -> int:
    """The number of rows without a given queen, unless two given queens share a row."""
    return problem.size - len(problem.queens)


def extended(
    problem: Problem,
    *,
    queens: Iterable[str | Square] = (),
    blocked: Iterable[str | Square] = (),
    toroidal: bool = False,
) -> Problem:
    """The problem with further constraints."""
    further: dict[str, Any] = {
        "queens": [*problem.queens, *queens],
        "blocked": [*problem.blocked, *blocked],
        "toroidal": problem.toroidal or toroidal,
    }
    return replace(problem, **further)


def _lines(kind: str, values: Iterable[int], present: range) -> frozenset[int]:
    if type(values) in (list, tuple) and not values:
        return _NONE
    if not is_list(values):
        raise InputError(f"excluded_{kind}s must be a list of numbers, not {quoted(values)}")
    lines = frozenset(whole_number(f"an excluded {kind}", value) for value in values)
    for line in lines:
        if line not in present:
            raise InputError(
                f"the board has no {kind} {quoted(line)}: they run from {present[0]} to "
                f"{present[-1]}"
            )
    return lines
