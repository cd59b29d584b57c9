"""Find one solution, or say that there is none.

PROBLEM is a board size or an instance file. The exit status is 1 if there is no solution, and
3 if the time ran out first.

\b
Examples:
  queens solve 8
  queens solve 1e8 --verify -o q.txt
  queens solve 1e18 --rows 500:510
  queens solve 1000 --method random --seed 7
  queens solve 8 --place b4,d5 --format chess
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from queenkit import InputError, LimitError, MismatchError, Problem
from queenkit.cli import clock, exits, flags, problems, progress, writing
from queenkit.engines.choose import SOLVING_METHODS
from queenkit.engines.schedule import Impossible
from queenkit.engines.solving import decide
from queenkit.errors import quoted
from queenkit.machine import thread_count
from queenkit.work import Monitor


@problems.argument
@flags.choice(
    "--method",
    SOLVING_METHODS,
    "A formula, local search or exact search.  [default: the best for the problem]",
)
@flags.ordinal("--variant", "The K-th pattern, from 1.")
@flags.value("--rows", "A:B", "Write only rows A to B, from 1, both included.")
@flags.seed
@flags.switch("--verify", "Check the whole board before writing it.")
@writing.options
@flags.long_work
def command(
    problem: Problem, rows: str | None, verify: bool, writer: writing.Writer, **options: Any
) -> int:
    threads = thread_count(options.pop("threads"))
    wanted = _row_range(":" if rows is None else rows, problem.size)
    with _advising_rows():
        writer.check(problem.size, wanted.stop - wanted.start)
    with progress.line("Solving") as shown:
        board = decide(problem, threads, Monitor(clock.time_left(), shown), **options)
    if isinstance(board, Impossible):
        return exits.no_solution(board.reason)
    if verify:
        from queenkit.checker import check

        with progress.line("Verifying") as shown:
            verdict = check(board, problem, progress=clock.timed(shown))
        if not verdict:
            raise MismatchError(f"the solution is wrong, which is a fault to report: {verdict}")
    with _advising_rows():
        writer.write(board if rows is None else board[wanted], problem)
    if verify:
        exits.note(f"Verified: {verdict.message}.")
    return exits.DONE


@contextmanager
def _advising_rows() -> Iterator[None]:
    try:
        yield
    except LimitError as error:
        raise LimitError(f"{error}\n--rows A:B writes only rows A to B.") from None


def _row_range(text: str, size: int) -> slice:
    """A:B, where either end may be left out, or the single row A."""
    ends = text.split(":")
    try:
        first, last = flags.parse_whole(ends[0] or "1"), flags.parse_whole(ends[-1] or str(size))
    except InputError:
        ends = []
    if not text or len(ends) not in (1, 2):
        raise InputError(f"--rows takes A:B, such as 500:510, not {quoted(text)}")
    if not 1 <= first <= last <= size:
        raise InputError(f"--rows A:B needs 1 <= A <= B <= {size}, not {quoted(text)}")
    return slice(first - 1, last)
