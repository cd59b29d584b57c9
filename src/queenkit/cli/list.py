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

from itertools import chain, islice
from typing import Any

from queenkit import BoardStream, Problem
from queenkit.cli import clock, exits, flags, problems, progress, writing
from queenkit.engines.choose import LISTING_METHODS
from queenkit.engines.listing import Listing
from queenkit.machine import thread_count
from queenkit.stream import pieces


@problems.argument
@flags.choice(
    "--method", LISTING_METHODS, "Every solution, or only the paper's patterns.  [default: search]"
)
@flags.unique
@flags.number("--limit", "K", "Stop after K boards.")
@writing.options
@flags.long_work
def command(problem: Problem, limit: int | None, writer: writing.Writer, **options: Any) -> int:
    listing = Listing(problem, thread_count(options.pop("threads")), clock.monitor(), **options)
    writer.check()
    with listing.stream(limit) as boards:
        rest = pieces(boards)
        with progress.line("Searching"):  # Once boards come, a terminal shows no other progress.
            first = list(islice(rest, 1))
        if writer.write(BoardStream(chain(first, rest)), problem):
            return exits.DONE
    return exits.no_solution(listing.impossible.reason)
