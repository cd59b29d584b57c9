"""Find one solution."""

import os
from contextlib import closing

from queenkit import pattern
from queenkit.board import Board
from queenkit.engines import choose
from queenkit.engines.schedule import Impossible, Pause, may_have_weights, prove, with_proof
from queenkit.errors import InputError, MismatchError, one_of, whole_number
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.machine import thread_count
from queenkit.problem import Problem, is_empty
from queenkit.work import Monitor, Progress


def solve(
    problem: ProblemLike,
    *,
    method: str | None = None,
    variant: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Board | None:
    """One solution, or None if there is none.

    | method | what it does | the default for |
    |---|---|---|
    | "pattern" | a formula, at once for any size; `variant` picks one, from 0 | an empty board |
    | "random" | local search from `seed`; may give up undecided | one with a `seed` |
    | "search" | exact search | |

    With given queens, blocked squares or excluded lines, the last two take turns by default. What
    they find is verified before it is returned. After `timeout` seconds, UnfinishedError is raised.
    """
    problem, monitor = as_problem(problem), Monitor(timeout, progress)
    seed = None if seed is None else whole_number("the seed", seed, 0)
    variant = None if variant is None else whole_number("the variant", variant, 0)
    threads = thread_count(threads)
    return decide(problem, threads, monitor, method=method, variant=variant, seed=seed) or None


def why_impossible(problem: ProblemLike, *, timeout: float | None = None) -> str | None:
    """A reason why the problem has no solution, if one can be proved without a search.

    None does not mean that there is a solution: only `solve` can tell. A large and tight problem
    can take seconds. After `timeout` seconds, UnfinishedError is raised.
    """
    return prove_impossible(as_problem(problem), Monitor(timeout))


def decide(
    problem: Problem,
    threads: int,
    monitor: Monitor,
    *,
    method: str | None = None,
    variant: int | None = None,
    seed: int | None = None,
) -> Board | Impossible:
    """A solution that has passed the checker, or why there is none."""
    if method is not None:
        one_of("the method", method, choose.SOLVING_METHODS)
    if variant is not None:
        if method not in (None, "pattern"):
            raise InputError(f"only the pattern has variants, and the method is {method}")
        if not is_empty(problem):
            raise InputError("the pattern and its variants fill only an empty board")
        method = "pattern"
    if method == "pattern" and seed is not None:
        raise InputError("the pattern takes no seed; pick a variant, or use the random method")
    if method == "random" and seed is None:
        seed = int.from_bytes(os.urandom(8))

    engine = choose.for_solving(problem, method, seed is not None)
    search = engine.find_solution(problem, seed, threads, monitor)
    with closing(with_proof(problem, search, monitor)) as steps:
        found = next((step for step in steps if not isinstance(step, Pause)), Impossible(problem))
    if not found:
        return found
    if engine is pattern:  # It is a formula, and checking it would cost far more than making it.
        return pattern.pattern_board(problem.size, variant) if variant else found
    from queenkit.checker import check

    if not (verdict := check(found, problem, progress=monitor.check_and_report)):
        raise MismatchError(f"the search gave a wrong board, which is a fault to report: {verdict}")
    return found


def find_solution(
    problem: Problem,
    threads: int,
    monitor: Monitor,
    *,
    method: str | None = None,
    seed: int | None = None,
) -> Board | None:
    return decide(problem, threads, monitor, method=method, seed=seed) or None


def prove_impossible(problem: Problem, monitor: Monitor) -> str | None:
    """A reason why there is no solution, by any method of proof other than a search."""
    if may_have_weights(problem):
        from queenkit.engines import local

        # A loose problem is solved far sooner than every method of proof can fail on it.
        if local.first_attempt(problem, 0, monitor):
            return None
    return prove(problem, monitor)
