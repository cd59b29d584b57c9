"""queens solve"""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from queenkit.board import Board
from queenkit.cli import exits
from queenkit.cli.numbers import WholeNumber, parse_whole
from queenkit.cli.options import quiet_option, seed_option, threads_option, timeout_option
from queenkit.cli.output import board_options, check_output, emit, timed
from queenkit.cli.problems import ProblemCommand, problem_argument
from queenkit.cli.progress import progress_line
from queenkit.engines.choose import SOLVING_METHODS
from queenkit.engines.schedule import Impossible
from queenkit.engines.solving import decide
from queenkit.errors import InputError, LimitError, MismatchError, quoted
from queenkit.machine import thread_count
from queenkit.problem import Problem
from queenkit.work import Monitor


@click.command("solve", cls=ProblemCommand)
@problem_argument
@click.option(
    "--method",
    type=click.Choice(SOLVING_METHODS),
    help="A formula, local search or exact search.  [default: the best for the problem]",
)
@click.option("--variant", type=WholeNumber(), metavar="K", help="The K-th pattern, from 1.")
@click.option("--rows", metavar="A:B", help="Write only rows A to B, from 1, both included.")
@seed_option
@click.option("--verify", is_flag=True, help="Check the whole board before writing it.")
@board_options
@threads_option
@timeout_option
@quiet_option
def command(
    problem: Problem,
    method: str | None,
    variant: int | None,
    rows: str | None,
    seed: int | None,
    verify: bool,
    format: str | None,
    base: int | None,
    output: str | None,
    threads: int | None,
    timeout: float | None,
    quiet: bool,
) -> int:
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
    monitor = Monitor(timeout)
    wanted = _row_range(":" if rows is None else rows, problem.size)
    with _advising_rows():
        check_output(format, base, output, problem.size, wanted.stop - wanted.start)
    with progress_line("Solving", quiet) as progress:
        board = decide(
            problem,
            thread_count(threads),
            Monitor(timeout, progress),
            method=method,
            variant=None if variant is None else variant - 1,
            seed=seed,
        )
    if isinstance(board, Impossible):
        return exits.no_solution(board.reason)
    verified = _verify(board, problem, monitor, quiet) if verify else None
    part = board if rows is None else board[wanted]
    with _advising_rows():
        emit(part, format, base, output, quiet, problem=problem, monitor=monitor)
    if verified and not quiet:
        exits.note(f"Verified: {verified}.")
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
        first, last = parse_whole(ends[0] or "1"), parse_whole(ends[-1] or str(size))
    except InputError:
        ends = []
    if not text or len(ends) not in (1, 2):
        raise InputError(f"--rows takes A:B, such as 500:510, not {quoted(text)}")
    if not 1 <= first <= last <= size:
        raise InputError(f"--rows A:B needs 1 <= A <= B <= {size}, not {quoted(text)}")
    return slice(first - 1, last)


def _verify(board: Board, problem: Problem, monitor: Monitor, quiet: bool) -> str:
    from queenkit.checker import check

    with progress_line("Verifying", quiet) as progress:
        verdict = check(board, problem, progress=timed(progress, monitor))
    if not verdict:
        raise MismatchError(f"the solution is wrong, which is a fault to report: {verdict}")
    return verdict.message
