"""Reasons why a problem has no solution that take no search, and that a person can check."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from math import gcd

from queenkit.engines.masks import free_grid
from queenkit.problem import Problem, free_rows
from queenkit.squares import Square, file_name, square_name
from queenkit.words import counted
from queenkit.work import Monitor

_MOST_MATCHED_ROWS = 500  # Matching looks at every free square.

IsOpen = Callable[[int, int], bool]


def obstacle(problem: Problem, monitor: Monitor | None = None) -> str | None:
    """A simple reason why there is no solution. None does not mean that there is one."""
    return contradiction(problem) or _lack_of_squares(problem, monitor or Monitor())


def contradiction(problem: Problem) -> str | None:
    """A reason that the constraints alone show, without a look at the open squares."""
    checks = (size_obstacle, _forbidden_queen, _attack, _too_few_lines)
    return next(filter(None, (check(problem) for check in checks)), None)


def size_obstacle(problem: Problem) -> str | None:
    """The only reasons that an empty board can have."""
    size = problem.size
    if size in (2, 3):
        return f"{size} queens cannot share a {size} x {size} board without an attack"
    if problem.toroidal and gcd(size, 6) > 1:
        divisor = 3 if size % 2 else 2
        return f"a torus needs a size coprime to 6 (Pólya), and {size:,} is divisible by {divisor}"
    return None


def _forbidden_queen(problem: Problem) -> str | None:
    if not (problem.blocked or problem.excluded_diagonals or problem.excluded_antidiagonals):
        return None
    queen = min((queen for queen in problem.queens if not problem.allows(*queen)), default=None)
    if queen is None:
        return None
    where = "a blocked square" if queen in problem.blocked else "an excluded diagonal"
    return f"the given queen {square_name(queen, problem.size)} stands on {where}"


def _lines_of(queens: list[Square], problem: Problem) -> Iterator[tuple[str, list[int]]]:
    """For each kind of line, the one that each queen stands on."""
    size = problem.size
    yield "row", [row for row, _ in queens]
    yield "column", [column for _, column in queens]
    yield "diagonal", [row - column for row, column in queens]
    yield "diagonal", [row + column for row, column in queens]
    if problem.toroidal:
        yield "wrapped diagonal", [(row - column) % size for row, column in queens]
        yield "wrapped diagonal", [(row + column) % size for row, column in queens]


def _attack(problem: Problem) -> str | None:
    queens = list(problem.queens)
    for kind, lines in _lines_of(queens, problem):
        if len(set(lines)) < len(lines):
            shared = min(line for line, count in Counter(lines).items() if count > 1)
            sharing = sorted(q for q, line in zip(queens, lines, strict=True) if line == shared)
            first, second = (square_name(queen, problem.size) for queen in sharing[:2])
            return f"the given queens {first} and {second} attack each other along a {kind}"
    return None


def _too_few_lines(problem: Problem) -> str | None:
    size = problem.size
    for kind in ("diagonals", "antidiagonals"):
        if (left := 2 * size - 1 - len(getattr(problem, f"excluded_{kind}"))) < size:
            return f"each queen needs one of the {kind}, and only {left:,} are not excluded"
    return None


def _lack_of_squares(problem: Problem, monitor: Monitor) -> str | None:
    size, free = problem.size, free_rows(problem)
    # A row or column crosses each diagonal once, so it loses at most `ruled_out` squares. If it
    # keeps one, it is not closed, and if it keeps over half, a matching exists.
    lines = len(problem.excluded_diagonals) + len(problem.excluded_antidiagonals)
    ruled_out = 2 * len(problem.queens) + lines + len(problem.blocked)
    if ruled_out * (2 if free <= _MOST_MATCHED_ROWS else 1) < free:
        return None

    rows, columns, diagonals, antidiagonals = free_grid(problem)

    def is_open(row: int, column: int) -> bool:
        is_closed = diagonals[row - column + size - 1] or antidiagonals[row + column]
        return not is_closed and (row, column) not in problem.blocked

    if (row := _first_closed(rows, columns, is_open, monitor)) is not None:
        return f"row {row + 1:,} (rank {size - row}) has no square left for a queen"
    if (column := _first_closed(columns, rows, lambda c, r: is_open(r, c), monitor)) is not None:
        return f"column {column + 1:,} (file {file_name(column)}) has no square left for a queen"
    wrap = size if problem.toroidal else 2 * size
    return _crowding(rows, columns, is_open, wrap) if free <= _MOST_MATCHED_ROWS else None


def _first_closed(
    lines: list[int], crossing: list[int], is_open: IsOpen, monitor: Monitor
) -> int | None:
    # Each scan starts where the last one ended, so a wide closed band is crossed once only.
    start = 0
    for line in lines:
        monitor.check()
        for place in chain(range(start, len(crossing)), range(start)):
            if is_open(line, crossing[place]):
                start = place
                break
        else:
            return line
    return None


def _crowding(rows: list[int], columns: list[int], is_open: IsOpen, wrap: int) -> str | None:
    """Some rows that have too few lines between them. A search would try every assignment."""
    squares = {row: [column for column in columns if is_open(row, column)] for row in rows}
    for kind, slope in (("column", 0), ("diagonal", -1), ("antidiagonal", 1)):
        choices = {row: {(column + slope * row) % wrap for column in squares[row]} for row in rows}
        if crowd := _unmatchable(choices):
            named = [f"{row + 1}" for row in crowd[:6]] + ["..."] * (len(crowd) > 6)
            left = counted(len(crowd) - 1, kind)
            return f"{len(crowd)} rows ({', '.join(named)}) have only {left} left between them"
    return None


def _unmatchable(choices: dict[int, set[int]]) -> list[int]:
    """Rows with one choice fewer than their number, found by augmenting paths (Hall's theorem)."""
    owner: dict[int, int] = {}
    owned: dict[int, int] = {}
    for newcomer in choices:
        wanted_by: dict[int, int] = {}
        crowd = [newcomer]
        for row in crowd:  # The loop also visits the rows that it adds.
            fresh = choices[row].difference(wanted_by)
            wanted_by |= dict.fromkeys(fresh, row)
            if vacant := fresh.difference(owner):
                break
            crowd += (owner[line] for line in fresh)
        else:
            return sorted(crowd)
        line: int | None = min(vacant)
        while line is not None:
            row = owner[line] = wanted_by[line]
            owned[row], line = line, owned.get(row)
    return []
