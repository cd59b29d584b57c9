"""Which engine answers which question. Every such choice is made here.

An engine is a module, and mypy checks it against the protocol of each table that it stands in. A
table is read from the top. The first row wins whose engine takes the problem and whose condition
holds. A `method` that the user names narrows the table to its rows, and the last of them then needs
no condition. A wrong guess of the cost only loses time: every engine answers rightly.

Each table imports its own engines, so that a command loads few that it will not run.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import lgamma, log
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from queenkit import pattern
from queenkit.board import Board
from queenkit.engines.masks import row_masks, transposed
from queenkit.engines.obstacles import size_obstacle
from queenkit.engines.schedule import Steps
from queenkit.errors import InputError, LimitError, argument, one_of
from queenkit.problem import Problem, constraints, free_rows, is_empty, is_plain
from queenkit.squares import Square
from queenkit.work import Monitor

if TYPE_CHECKING:
    from queenkit.engines.density import Floats
    from queenkit.stream import Block

SOLVING_METHODS = ("pattern", "random", "search")
LISTING_METHODS = ("search", "pattern")
COUNTING_METHODS = ("search", "halves", "shifts", "orbits")

Run = tuple[float, "Floats | None"]

_IN_WORDS = {"queens": "given queens", "blocked": "blocked squares", "toroidal": "a torus"}


class Engine(Protocol):
    """One that is for a special kind of problem also has a function `unmet_requirement`."""

    SUPPORTS: set[str]  # The fields of Problem that it respects. It is given no others.
    MAX_SIZE: int


class Solver(Engine, Protocol):
    def find_solution(
        self, problem: Problem, seed: int | None, threads: int, monitor: Monitor
    ) -> Steps[Board]:
        """The search is closed after its first board."""


class Lister(Engine, Protocol):
    def list_solutions(
        self, problem: Problem, threads: int, monitor: Monitor
    ) -> Steps[Board | Block]: ...


class SubtreeCounter(Engine, Protocol):
    def count_masks(
        self, masks: Sequence[int], queens: Sequence[Square], toroidal: bool, stop: bytearray
    ) -> int:
        """The solutions that have these queens, and in each row a column of its mask."""


class Sampler(Protocol):
    work: int  # The cost of each member of a run's population. A core does 500 million a second.
    squares: tuple[Any, ...]  # Rows and columns, as an index of NumPy's.

    def known_count(self, threads: int, monitor: Monitor) -> int | None:
        """The exact count, if that is quicker than sampling."""

    def run(self, population: int, seed: int, stop: bytearray) -> Run:
        """The logarithm of an unbiased estimate, or -inf, and any share of each of `squares`."""


Chosen = TypeVar("Chosen", bound=Engine)
Table = Sequence[tuple[Chosen, str | None, bool]]
"""In each row an engine, the method by which a user can name it, and whether it is the best."""


def for_solving(problem: Problem, method: str | None, is_seeded: bool) -> Solver:
    if method in (None, "pattern") and not is_seeded and takes(pattern, problem):
        return pattern
    from queenkit.engines import exact, local
    from queenkit.engines.exact.search import MAX_FREE_ROWS
    from queenkit.engines.portfolio import Portfolio

    # On a large grid, ten steps of local search take about as long as a unit of the exact search's
    # work. On a small one the exact search nearly always wins, and on a large torus only
    # decimation stands a chance, so there local search gets a twentieth of that.
    free = free_rows(problem)
    portfolio = Portfolio(
        local_steps=10 if free > 64 and not problem.toroidal else 0.5,
        decimation_work=32 if free > 40 and problem.toroidal else 1,
        finishing_work=150_000 if problem.toroidal else 30_000,
    )
    table: Table[Solver] = [
        (pattern, "pattern", False),
        (local, "random", is_plain(problem) or free > MAX_FREE_ROWS),
        (portfolio, None, True),
        (exact, "search", True),
    ]
    return _first(table, problem, method, SOLVING_METHODS)


def for_listing(problem: Problem, method: str | None) -> Lister:
    from queenkit.engines import backtracking, exact

    table: Table[Lister] = [
        (pattern, "pattern", False),
        (backtracking, "search", is_empty(problem) and not size_obstacle(problem)),
        (exact, "search", True),
    ]
    return _first(table, problem, method, LISTING_METHODS)


def for_counting(problem: Problem, method: str | None) -> Engine:
    """Each of these counts the units of a plan, which `counting/plans.py` names."""
    from queenkit.engines import exact, halves, shifts, torus

    table: Table[Engine] = [
        (torus, "orbits", True),
        (shifts, "shifts", problem.size >= 4),
        (halves, "halves", takes(halves, problem) and _suits_halves(problem)),
        (exact, "search", True),
    ]
    engine = _first(table, problem, method, COUNTING_METHODS)
    if engine is exact and is_empty(problem) and problem.size > shifts.MAX_SIZE:
        kind, best = ("torus", torus) if problem.toroidal and not method else ("board", shifts)
        limit = f"an empty {kind} can be counted up to size {best.MAX_SIZE}"
        raise LimitError(limit + estimate_advice(problem))
    return engine


def for_subtrees(problem: Problem) -> SubtreeCounter:
    """The engine that counts the units of a search."""
    from queenkit.engines import backtracking, exact

    return backtracking if takes(backtracking, problem) and not _is_tight(problem) else exact


def counts_at_once(problem: Problem) -> bool:
    """Whether a search takes less time than cutting the count into units and starting threads."""
    return free_rows(problem) <= 10


def may_be_deceptive(problem: Problem) -> bool:
    """Whether a plan could take many seconds where the exact search has next to nothing to do.

    The guesses below see only how many squares are open, not that a few lines are overcrowded.
    """
    return not is_empty(problem) and free_rows(problem) > 18


def for_tiles(problem: Problem, tiles: int) -> tuple[str, str]:
    """The kernel that counts the tiles of halves, and the one that rechecks them.

    The sieve pays for every choice of rows, so it needs tiles that hold many solutions.
    """
    if is_plain(problem):
        return ("sieve", "join") if problem.size >= 22 else ("join", "sieve")
    return "join", "sieve" if _log_solutions(problem) > log(tiles or 1) + 4 else "backtracking"


def for_estimating(problem: Problem) -> Callable[[Problem, Monitor, bool], Sampler]:
    """A sampler's class. Its last argument asks for the share of each square."""
    from queenkit.engines import sampling, torus

    engine = torus.Paths if torus.applies_to(problem) else sampling.Plan
    if problem.size > engine.MAX_SIZE:
        subject = "a count" if engine is sampling.Plan else "an empty torus"
        raise LimitError(f"{subject} can be estimated up to size {engine.MAX_SIZE:,}")
    return _first([(engine, None, True)], problem)


def estimate_advice(problem: Problem) -> str:
    """The end of a message about a count that is out of reach, if an estimate is not."""
    if problem.toroidal and not is_empty(problem) and free_rows(problem) > 31:
        return ""  # Rows that are filled one by one almost never finish so large a torus.
    try:
        for_estimating(problem)
    except InputError:
        return ""
    return f"; {argument('estimate')} can approximate the count"


def takes(engine: Engine, problem: Problem) -> bool:
    return problem.size <= engine.MAX_SIZE and not _misfit(engine, problem)


def _misfit(engine: Engine, problem: Problem) -> str | None:
    """Why the engine takes no such problem at any size, as the end of a sentence."""
    if hasattr(engine, "unmet_requirement") and (needed := engine.unmet_requirement(problem)):
        return f"takes only {needed}"
    unsupported = sorted(constraints(problem) - engine.SUPPORTS)
    named = [_IN_WORDS.get(name, name.replace("_", " ")) for name in unsupported]
    return f"does not support {' or '.join(named)}" if named else None


def _first(
    table: Table[Chosen], problem: Problem, method: str | None = None, methods: Sequence[str] = ()
) -> Chosen:
    if method is not None:
        one_of("the method", method, methods)
        *rows, (last, _, _) = (row for row in table if row[1] == method)
        table = [*rows, (last, method, True)]
    for engine, _, is_best in table:
        if is_best and takes(engine, problem):
            return engine
    if not (misfit := _misfit(engine, problem)):
        raise LimitError(f"the {method} method takes boards up to size {engine.MAX_SIZE:,}")
    if method is None:
        raise InputError(f"no engine takes this problem: the most general one {misfit}")
    raise InputError(
        f"the {method} method {misfit}; leave out {argument('method')} to have one chosen"
    )


# The constants below are fitted to the times of 100 random problems, of 14 to 32 rows.


def _suits_halves(problem: Problem) -> bool:
    """A search pays for each solution, and halves for each way to share out the free lines."""
    if (free := free_rows(problem)) <= 14:
        return False
    if _log_solutions(problem) > 2.4 * free - 1.25 * free**2 / problem.size - 6.4:
        return True
    # However few the solutions, the shares are few if most lines have open squares of one colour.
    even, rows = 0x55555555, row_masks(problem)
    return all(
        sum(bool(line & even and line & ~even) for line in lines) <= 10
        for lines in (rows, transposed(rows))
    )


def _is_tight(problem: Problem) -> bool:
    """Whether so many rows have so few solutions that forward checking repays its cost."""
    if problem.toroidal:
        return problem.size >= 19
    free = free_rows(problem)
    return not is_empty(problem) and free > 20 and _log_solutions(problem) < 2 * (free - 14)


def _log_solutions(problem: Problem) -> float:
    """A rough guess: the permutations of the free rows that hit only allowed squares, thinned by
    the diagonals as in Simkin's estimate for the empty board, (0.143 n)^n.
    """
    taken = {row for row, _ in problem.queens}
    choices = [mask.bit_count() for row, mask in enumerate(row_masks(problem)) if row not in taken]
    if not all(choices):
        return float("-inf")
    free = len(choices)
    thinning = (2 if problem.toroidal else 0.94) * free**2 / problem.size
    return lgamma(free + 1) + sum(log(count / free) for count in choices) - thinning
