"""Marking one answer to one puzzle: its verdict and its credit."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from queenkit.board import Board
from queenkit.checker import Verdict, check
from queenkit.machine import thread_count
from queenkit.pickles import public
from queenkit.placement import Placement
from queenkit.problem import Problem, extended
from queenkit.work import Monitor

# The bounds of the search for a completion. They count work and not time, so that an answer earns
# the same on every machine. The work takes about a tenth of a second.
_MOST_ROWS_SEARCHED = 1000
_MOST_WORK = 1 << 20


class Answer(NamedTuple):
    """A board, a claim that there is no solution, or neither."""

    board: Board | Placement | None = None
    claims_none: bool = False
    lack: str = ""
    """Why there is neither."""
    is_damaged: bool = False
    """Whether it is wrong for that lack, and not merely unanswered."""


@public
@dataclass(frozen=True)
class Score:
    """How an answer did. It is truthy if the answer is right, and `str` says why or why not.

    `board` is the answer, counted from 0, or None if there is no board. `verdict` is the checker's;
    without a board its fault is "unanswered", unless the reply rightly says that there is no
    solution. `credit` is 1 for a right answer. One that can still be completed earns half the share
    of the missing queens that it adds, and any other earns 0.
    """

    board: Board | Placement | None
    verdict: Verdict
    credit: float

    def __bool__(self) -> bool:
        return self.verdict.valid

    def __str__(self) -> str:
        if self.verdict.fault == "unanswered":
            return f"{self.verdict.message[0].upper()}{self.verdict.message[1:]}."
        return f"{'Right' if self else 'Wrong'}: {self.verdict}."


def score_of(answer: Answer, problem: Problem, monitor: Monitor) -> Score:
    verdict = verdict_on(answer, problem, monitor)
    if verdict or answer.board is None:
        return Score(answer.board, verdict, float(verdict.valid))
    return Score(answer.board, verdict, _credit(answer.board, problem, monitor))


def verdict_on(
    answer: Answer, problem: Problem, monitor: Monitor, threads: int | None = None
) -> Verdict:
    """A claim that there is no solution is checked by a search."""
    monitor.check()
    if answer.board is not None:
        return _checked(answer.board, problem)
    if answer.is_damaged:
        return Verdict(problem.size, f"damaged: {answer.lack}", "damaged")
    lack = answer.lack
    if answer.claims_none:
        from queenkit.engines.solving import find_solution  # Most answers need no solver.

        if not find_solution(problem, thread_count(threads), Monitor(monitor.time_left())):
            return Verdict(problem.size, "no solution")
        lack = "it says there is none, but the puzzle does have a solution"
    return Verdict(problem.size, f"unanswered: {lack}" if lack else "unanswered", "unanswered")


def _with_given_queens(board: Board | Placement, problem: Problem) -> Placement:
    return Placement(problem.size, tuple(sorted(problem.queens.union(board.squares()))))


def _checked(board: Board | Placement, problem: Problem) -> Verdict:
    verdict = check(board, problem)
    if verdict.fault == "empty row" and check(_with_given_queens(board, problem), problem):
        cause = "it leaves out the given queens, and would be right with them"
        return replace(verdict, message=f"{verdict.message}; {cause}")
    return verdict


def _credit(board: Board | Placement, problem: Problem, monitor: Monitor) -> float:
    """The credit of a board that is no solution. A short list stands for the first rows.

    Safe queens alone show no progress: a greedy player places most of them, even where there is no
    solution. So they count only if some solution holds them all.
    """
    if board.size >= problem.size if isinstance(board, Board) else board.size != problem.size:
        return 0.0
    start = _with_given_queens(board, problem)
    added = len(start.queens) - len(problem.queens)
    if not added or check(start, problem).fault not in (None, "empty row"):
        return 0.0
    if not _can_be_completed(extended(problem, queens=start.queens), monitor):
        return 0.0
    return added / (problem.size - len(problem.queens)) / 2


def _can_be_completed(problem: Problem, monitor: Monitor) -> bool:
    """False also where a bounded search cannot tell."""
    from queenkit.engines import local
    from queenkit.engines.exact.search import Search
    from queenkit.engines.obstacles import contradiction

    if problem.size - len(problem.queens) > _MOST_ROWS_SEARCHED or contradiction(problem):
        return False
    quiet = Monitor(monitor.time_left())
    if local.first_attempt(problem, 0, quiet):
        return True
    search = Search(problem, 1, quiet)
    for done in search.slices(keep=1):
        if done.solutions or search.work > _MOST_WORK:
            return bool(done.solutions)
    return False
