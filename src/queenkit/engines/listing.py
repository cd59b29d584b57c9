"""List the solutions."""

from collections.abc import Iterator
from contextlib import closing

from queenkit.board import Board
from queenkit.engines import backtracking, choose
from queenkit.engines.schedule import Impossible, Pause, with_proof
from queenkit.engines.symmetric import least_only
from queenkit.errors import InputError, LimitError, true_or_false, whole_number
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.machine import thread_count
from queenkit.problem import Problem, extended, is_empty
from queenkit.stream import Block, BoardStream, limited, with_twin
from queenkit.work import Monitor, Progress


def solutions(
    problem: ProblemLike,
    *,
    method: str | None = None,
    unique: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> BoardStream:
    """The solutions, lazily and in constant memory. `.batches()` gives them as NumPy arrays.

    An empty board of up to 32 rows lists in lexicographic order, and any other problem in the
    exact search's fixed order. With `unique`, only the lexicographically least board of each class
    under the problem's symmetries is listed. The "pattern" method lists the paper's solutions
    alone, for any size. After `timeout` seconds, the stream raises UnfinishedError.
    """
    problem, monitor = as_problem(problem), Monitor(timeout, progress)
    limit = None if limit is None else whole_number("the limit", limit, 0)
    listing = Listing(problem, thread_count(threads), monitor, method=method or None, unique=unique)
    return with_twin(
        listing.stream(limit),
        lambda seconds: solutions(
            problem, method=method, unique=unique, limit=limit, threads=threads, timeout=seconds
        ),
    )


class Listing:
    """Every solution, or with `unique` the least of each class. Limits are checked at once.

    It can be iterated once. If that gave no board, `impossible` says why.
    """

    def __init__(
        self,
        problem: Problem,
        threads: int,
        monitor: Monitor,
        *,
        method: str | None = None,
        unique: bool = False,
    ) -> None:
        if true_or_false("unique", unique) and method == "pattern":
            raise InputError(
                "the pattern's boards are not one for each class; use the search method"
            )
        self._problem, self._monitor, self._unique = problem, monitor, unique
        self.impossible = Impossible(problem)
        engine = choose.for_listing(problem, method)
        searched, size = problem, problem.size
        if unique and engine is backtracking:
            # The least board of a class is never one whose top queen is right of the middle.
            searched = extended(problem, blocked=[(0, c) for c in range((size + 1) // 2, size)])
        try:
            self._search = engine.list_solutions(searched, threads, monitor)
        except LimitError as error:
            advice = "; the pattern method lists some solutions of any size" * is_empty(problem)
            raise LimitError(f"{error}{advice}") from None

    def __iter__(self) -> Iterator[Board | Block]:
        pieces, listed = self._found(), 0
        if self._unique:
            pieces = least_only(self._problem, pieces)
        for piece in pieces:
            listed += piece.boards
            self._monitor.check_and_report(listed, None)
            yield piece

    def stream(self, limit: int | None = None) -> BoardStream:
        return BoardStream(self if limit is None else limited(self, limit), self._monitor)

    def _found(self) -> Iterator[Board | Block]:
        with closing(with_proof(self._problem, self._search, self._monitor)) as steps:
            for step in steps:
                if isinstance(step, Impossible):
                    self.impossible = step
                elif not isinstance(step, Pause):
                    yield step
