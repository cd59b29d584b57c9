"""queens list"""

import click

from queenkit.cli import exits
from queenkit.cli.numbers import WholeNumber
from queenkit.cli.options import quiet_option, threads_option, timeout_option, unique_option
from queenkit.cli.output import board_options, emit
from queenkit.cli.problems import ProblemCommand, problem_argument
from queenkit.engines.choose import LISTING_METHODS
from queenkit.engines.listing import Listing
from queenkit.machine import thread_count
from queenkit.problem import Problem
from queenkit.work import Monitor


@click.command("list", cls=ProblemCommand)
@problem_argument
@click.option(
    "--method",
    type=click.Choice(LISTING_METHODS),
    help="Every solution, or only the paper's patterns.  [default: search]",
)
@unique_option
@click.option("--limit", type=WholeNumber(), metavar="K", help="Stop after K boards.")
@board_options
@threads_option
@timeout_option
@quiet_option
def command(
    problem: Problem,
    method: str | None,
    unique: bool,
    limit: int | None,
    format: str | None,
    base: int | None,
    output: str | None,
    threads: int | None,
    timeout: float | None,
    quiet: bool,
) -> int:
    """List the solutions as they are found.

    PROBLEM is a board size or an instance file. An empty board of up to 32 rows lists in
    lexicographic order. The exit status is 1 if there is no solution.

    \b
    Examples:
      queens list 8 --unique
      queens list 14 -o all.npy
      queens list 30 --limit 1
      queens list 1001 --method pattern
    """
    monitor = Monitor(timeout)
    listing = Listing(problem, thread_count(threads), monitor, method=method, unique=unique)
    with listing.stream(limit) as boards:
        if emit(boards, format, base, output, quiet, problem=problem, monitor=monitor):
            return exits.DONE
    return exits.no_solution(listing.impossible.reason)
