"""What a count found, and the checks that a finished one must pass."""

from dataclasses import dataclass, replace

from queenkit.counting.published import published_count, source_of
from queenkit.engines import choose, symmetric, torus
from queenkit.engines.listing import Listing
from queenkit.errors import LimitError, MismatchError
from queenkit.pickles import public
from queenkit.problem import Problem
from queenkit.symmetry import HALF_TURN, QUARTER_TURN, symmetries_of
from queenkit.work import Monitor

_SUSPECT = "Suspect the hardware or queenkit. Try another method, and report it."


@public
@dataclass(frozen=True, kw_only=True)
class Tally:
    """`count` is None unless every unit is done; until then there is only a `subtotal`.

    The subtotal is what the finished units add to the number of all solutions, even with `unique`.
    `published` is the published count, if any. `instruction_set` and `threads` are None where
    this process did not do the counting. From `merge`, `first_missing` has the first few units that
    are not there, and `missing_shards` those (i, k), i from 0, that would supply them all.
    `core_seconds_left` is about how long one core would take for them, if that is known.
    With `unique`, `half_turn` and `quarter_turn` are the solutions that those turns leave as they
    are. Each is None if the problem lacks that symmetry, or if the classes were counted one by one.
    """

    problem: Problem
    unique: bool
    count: int | None
    subtotal: int
    method: str
    units: int
    units_done: int
    half_turn: int | None = None
    quarter_turn: int | None = None
    shard: tuple[int, int] | None = None
    first_missing: tuple[int, ...] = ()
    missing_shards: tuple[tuple[int, int], ...] = ()
    core_seconds_left: float | None = None
    rechecked: int = 0
    instruction_set: str | None = None
    threads: int | None = None
    seconds: float = 0.0

    @property
    def published(self) -> int | None:
        return published_count(self.problem, unique=self.unique)


def concluded(tally: Tally, threads: int, monitor: Monitor) -> Tally:
    """The tally with its time and, if every unit is done, with a count that passed its checks."""
    if tally.units_done == tally.units:
        problem, count = tally.problem, tally.subtotal
        _compare(problem, count, unique=False)
        if tally.unique:
            count, kept = _classes(problem, count, threads, monitor)
            _compare(problem, count, unique=True)
            tally = replace(tally, half_turn=kept.get(2), quarter_turn=kept.get(4))
        elif tally.published is None and choose.takes(symmetric, problem):
            # The classes must be a whole number. That costs far less to check than the count.
            _classes(problem, count, threads, monitor)
        tally = replace(tally, count=count)
    return replace(tally, seconds=monitor.elapsed())


def check_classes_limit(problem: Problem) -> None:
    """Past the search for symmetric solutions, the classes are listed. A torus has too many."""
    if torus.applies_to(problem) and not choose.takes(symmetric, problem):
        raise LimitError(f"the classes of a torus can be counted up to size {symmetric.MAX_SIZE}")


def _classes(
    problem: Problem, solutions: int, threads: int, monitor: Monitor
) -> tuple[int, dict[int, int]]:
    """Their number, and by the order of each turn, the solutions that it keeps.

    By Burnside's lemma, the classes are the mean of the solutions that each symmetry keeps. A
    reflection keeps none: a queen off its axis attacks its own image, and two on it each other.
    """
    check_classes_limit(problem)
    symmetries = symmetries_of(problem)
    orders = [order for order, turn in ((2, HALF_TURN), (4, QUARTER_TURN)) if turn in symmetries]
    if problem.size == 1 or not solutions:
        return solutions, dict.fromkeys(orders, solutions)
    if orders and not choose.takes(symmetric, problem):
        return sum(piece.boards for piece in Listing(problem, threads, monitor, unique=True)), {}
    kept = {order: symmetric.count_unchanged(problem, order, threads, monitor) for order in orders}
    by_turns = kept.get(2, 0) + 2 * kept.get(4, 0)  # Both quarter turns keep the same solutions.
    classes, rest = divmod(solutions + by_turns, len(symmetries))
    if rest:
        raise MismatchError(
            f"WRONG COUNT: computed {solutions}, but by Burnside's lemma the count is "
            f"{-by_turns % len(symmetries)} modulo {len(symmetries)}\n{_SUSPECT}"
        )
    return classes, kept


def _compare(problem: Problem, computed: int, *, unique: bool) -> None:
    if (published := published_count(problem, unique=unique)) not in (None, computed):
        raise MismatchError(
            f"WRONG COUNT: computed {computed}, but the published count is {published} "
            f"({source_of(problem)})\n{_SUSPECT}"
        )
