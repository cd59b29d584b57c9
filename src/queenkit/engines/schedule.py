"""The steps of a search, and the one loop in which it takes turns with a proof of impossibility.

A search is a generator. It yields what it finds, and a `Pause` several times a second, at which its
caller may do other work. If it ends with nothing found, it has ruled out every board. One that
cannot decide raises UnfinishedError.

The search goes first, since it usually ends at once and the proof must load NumPy. Turns are
measured in time. That cannot change which solution is found, because a proof exists only where
there is none to find.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from time import monotonic
from typing import Literal, NamedTuple, TypeVar

from queenkit.engines.obstacles import obstacle
from queenkit.problem import Problem, free_rows, is_empty
from queenkit.work import Monitor

_MAX_WEIGHED_ROWS = 2000  # A proof by line weights holds every open square in memory.

_LATE_STALL = 0.4  # A search has stalled after this many seconds.
_LONG_SEARCH = 1.0  # It is slow if its progress suggests that it needs more seconds than this.
_EARLY_STALL = 0.03  # A slow search has stalled already after this many.
_SECONDS_PER_SQUARE = 1e-6  # A large problem gets longer, since a proof must read all of it.
_HEAD_START = 0.25  # The proof may take this many seconds more than the search has had.


class Pause(NamedTuple):
    """`share_done` is how far the search has come, from 0 to 1, if it can tell."""

    share_done: float | None = None


@dataclass(frozen=True)
class Impossible:
    """The problem is proved to have no solution. Like None, it is false."""

    problem: Problem
    proof: str | None = None  # Without one, a search has ended with nothing.

    @property
    def reason(self) -> str:
        """A simple reason is better to read than a search, but costs time to look for."""
        return self.proof or obstacle(self.problem) or "the search ruled out every board"

    def __bool__(self) -> Literal[False]:
        return False


Found = TypeVar("Found")
Steps = Generator[Found | Impossible | Pause, None, None]


def with_proof(problem: Problem, search: Steps[Found], monitor: Monitor) -> Steps[Found]:
    """The steps of the search, cut short by an `Impossible` if the proof comes first."""
    proof = _proof_steps(problem, monitor) if may_have_weights(problem) else None
    started, proving, next_turn = monotonic(), 0.0, 0.0
    with closing(search):
        for step in search:
            yield step
            if not isinstance(step, Pause):
                proof = None  # The search has settled whether there is a solution.
                continue
            searching = monotonic() - started - proving
            if not (proof and (proving or _has_stalled(problem, searching, step))):
                continue
            while proof and proving + next_turn <= searching + _HEAD_START:
                match next(proof, None):
                    case str(reason):
                        yield Impossible(problem, reason)
                        return
                    case None:
                        proof = None
                    case seconds:
                        next_turn = seconds
                proving = monotonic() - started - searching


def may_have_weights(problem: Problem) -> bool:
    """Whether line weights are worth looking for. An empty board is settled by theorems."""
    return not is_empty(problem) and 0 < free_rows(problem) <= _MAX_WEIGHED_ROWS


def prove(problem: Problem, monitor: Monitor) -> str | None:
    """The reason why there is no solution, or None if no method finds a proof."""
    return next((step for step in _proof_steps(problem, monitor) if isinstance(step, str)), None)


def _proof_steps(problem: Problem, monitor: Monitor) -> Iterator[float | str]:
    """Before each step it yields a guess of that step's seconds, and at the end any reason."""
    if reason := obstacle(problem, monitor):
        yield reason
    elif may_have_weights(problem):
        from queenkit.engines.proofs import seek_weights

        yield from seek_weights(problem, monitor)


def _has_stalled(problem: Problem, seconds: float, pause: Pause) -> bool:
    squares = problem.size + len(problem.blocked) + free_rows(problem) ** 2
    is_slow = pause.share_done is not None and seconds > pause.share_done * _LONG_SEARCH
    return seconds >= _SECONDS_PER_SQUARE * squares + (_EARLY_STALL if is_slow else _LATE_STALL)
