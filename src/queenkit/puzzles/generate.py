"""Make puzzles and test instances, with their answers."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain, product
from random import Random
from typing import Any

from queenkit.checker import check
from queenkit.engines.solving import find_solution
from queenkit.errors import (
    InputError,
    LimitError,
    MismatchError,
    UnfinishedError,
    argument,
    one_of,
    quoted,
    true_or_false,
    whole_number,
)
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.machine import thread_count
from queenkit.problem import Problem, is_plain
from queenkit.puzzle import DIFFICULTIES, Puzzle
from queenkit.puzzles.maker import LEAST_IN_LINE, Maker
from queenkit.puzzles.series import Answers, Series
from queenkit.puzzles.solver import MAX_SIZE
from queenkit.symmetry import IDENTITY, symmetries_of
from queenkit.work import Monitor, Progress

KINDS = ("completion", "blocked")
_HARD_SIZES = range(8, 81)
_MAX_BLOCKED_ROWS = 32  # With one solution: each square of the board then takes a search.


def generate(
    problem: ProblemLike,
    *,
    kind: str = "completion",
    count: int | None = None,
    given: int | None = None,
    blocks: int | None = None,
    difficulty: str | Sequence[str] | None = None,
    one_solution: bool = False,
    unique: bool = False,
    shard: tuple[int, int] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Iterator[Puzzle]:
    """`count` different puzzles, lazily; none at all if the problem itself has no solution.

    A "completion" puzzle adds queens, as few as will do or else `given` in all, until one solution
    is left. A "blocked" one rules out `blocks` random squares: by default so many that about half
    have a solution, or with `one_solution` until one is left.

    `difficulty` is "easy", "medium", "hard" or "expert", and implies one solution. A list of them
    shares the count in that order; the default count is one of each. With `unique`, no puzzle is a
    rotation or a reflection of another. `shard=(i, k)` uses only the i-th of k shares of the
    answers, from 0, so that different shards have none in common, not even turned or mirrored.

    The same seed gives the same puzzles, and a larger count only adds to them. UnfinishedError is
    raised after `timeout` seconds, or after the last puzzle if there are fewer than `count`.
    """
    base, levels = as_problem(problem), checked_difficulties(difficulty)
    monitor, threads = Monitor(timeout, progress), thread_count(threads)
    total = len(levels) if count is None else whole_number("the count", count, 1)
    seed = int.from_bytes(os.urandom(8)) if seed is None else whole_number("the seed", seed, 0)
    symmetries = symmetries_of(base) if true_or_false("unique", unique) else (IDENTITY,)
    # With several solutions a guess is always needed, so only one solution can have a difficulty.
    one_solution = true_or_false("one_solution", one_solution) or any(levels) or kind != "blocked"
    if base.size > MAX_SIZE:
        raise LimitError(f"puzzles have at most {MAX_SIZE:,} rows")
    if one_of("the kind", kind, KINDS) == "completion":
        if blocks is not None:
            raise InputError(f"{argument('blocks')} goes only with {argument('kind', 'blocked')}")
        clues = _queens_to_add(base, given)
    elif given is not None:
        raise InputError(f"{argument('given')} goes only with {argument('kind', 'completion')}")
    else:
        blocks = None if blocks is None else whole_number("the number of blocks", blocks, 0)
        clues = _blocks_to_add(base, blocks) if one_solution else _random_blocks(base, blocks)
    if shard is not None and not one_solution:
        raise InputError(
            f"{argument('shard')} divides the answers, and a blocked instance may have many or "
            f"none; add {argument('one_solution', True)}"
        )

    searching = Monitor(timeout)  # Progress is in puzzles, so a search gets only the time limit.
    answers = Answers(base, (0, 1) if shard is None else shard, threads, searching)
    random, series = Random(seed), {}
    for level in levels:
        maker = Maker(base, kind, clues, level, one_solution, random, threads, searching)
        series[level] = iter(Series(maker, answers, symmetries))

    def puzzles() -> Iterator[Puzzle]:
        if find_solution(base, threads, searching):
            yield from _mixed([series[level] for level in levels], total, monitor)

    return puzzles()


def _mixed(series: list[Iterator[Puzzle]], count: int, monitor: Monitor) -> Iterator[Puzzle]:
    """The series take turns, so that they share the answers fairly, but come out one by one."""
    held: list[list[Puzzle]] = [[] for _ in series]
    monitor.report(0, count)
    try:
        for done in range(count):
            puzzle = next(series[turn := done % len(series)])
            if puzzle.answer and not (verdict := check(puzzle.answer, puzzle.problem)):
                raise MismatchError(
                    f"a puzzle's answer is wrong, which is a fault to report: {verdict}"
                )
            monitor.report(done + 1, count)
            if turn:
                held[turn].append(puzzle)
            else:
                yield puzzle
    except UnfinishedError:
        yield from chain(*held)
        raise
    yield from chain(*held)


def checked_difficulties(difficulty: Any) -> Sequence[str | None]:
    """From one name, a list of them, or text such as "easy,hard". None stands for any."""
    if difficulty is None:
        return [None]
    names = difficulty.replace(",", " ").split() if isinstance(difficulty, str) else difficulty
    if not (isinstance(names, list | tuple) and names):
        names = [difficulty]
    return [one_of("the difficulty", name, DIFFICULTIES) for name in names]


def _queens_to_add(base: Problem, given: int | None) -> int | None:
    if given is None:
        return None
    given = whole_number("the number of given queens", given, len(base.queens))
    if given > base.size:
        raise InputError(f"a board of size {base.size} cannot have {quoted(given)} queens")
    return given - len(base.queens)


def _blocks_to_add(base: Problem, blocks: int | None) -> int | None:
    if base.size > _MAX_BLOCKED_ROWS:
        raise LimitError(f"blocked puzzles with one solution have at most {_MAX_BLOCKED_ROWS} rows")
    allowed = sum(base.allows(*square) for square in product(range(base.size), repeat=2))
    if blocks and blocks > (most := max(allowed - base.size, 0)):
        raise InputError(f"beside its queens, the board has room for at most {most:,} blocks")
    return blocks


def _random_blocks(base: Problem, blocks: int | None) -> int:
    size = base.size
    if not is_plain(base):
        raise InputError(
            "the kind 'blocked' starts from an empty, flat board; give just a size, or add "
            f"{argument('one_solution', True)}"
        )
    if blocks is None:
        if size not in _HARD_SIZES:
            raise LimitError(
                f"hard blocked instances have {_HARD_SIZES[0]} to {_HARD_SIZES[-1]} rows; "
                "for another size, give the number of blocks"
            )
        # About half of the instances then have a solution. The line goes through the points
        # measured for sizes 20, 30, 40 and 50: 278, 705, 1335 and 2160 blocks.
        return size * size - round(7.24 * size - 23)
    if blocks > (most := size * max(size - LEAST_IN_LINE, 0)):
        raise InputError(
            f"each row and column keeps {LEAST_IN_LINE} squares, so size {size} has room "
            f"for at most {most:,} blocks"
        )
    return blocks
