"""Count the solutions exactly, or estimate their number.

PROBLEM is a board size or an instance file. The count is computed, and then compared with the
published one if there is one. Where it would take too long, --estimate takes seconds.

\b
Examples:
  queens count 20
  queens count 8 --place b4,d5
  queens count 24 --checkpoint q24.db
  queens count 25 --shard 3/8 --checkpoint part3.db
  queens count 100 --estimate
"""

from math import inf
from typing import Any

import click

from queenkit import InputError, Problem, Tally, UnfinishedError, tally
from queenkit.cli import clock, count_report, exits, flags, problems, progress
from queenkit.cli.notices import Notices
from queenkit.counting.published import is_derived, published_count, source_of
from queenkit.counting.schedule import WHOLE
from queenkit.engines import choose
from queenkit.machine import thread_count

_FOR_COUNTING = ("method", "checkpoint", "shard", "scheduler")


@problems.argument
@flags.choice(
    "--method",
    choose.COUNTING_METHODS,
    "Backtracking, colour halves, halves with shifts, or the orbits of an empty torus.  "
    "[default: the best that applies]",
)
@flags.unique
@flags.switch("--published", "Look up the published count instead.")
@flags.switch("--estimate", "Estimate it from samples, with a 95% interval.")
@flags.value(
    "--precision",
    "P",
    "The relative standard error that --estimate must reach.  [default: 0.01]",
    type=float,
)
@flags.seed
@flags.value("--checkpoint", "FILE", "Save work here, and resume.", type=click.Path())
@flags.shard("Count only the I-th of K balanced shares, from 1.")
@flags.value("--scheduler", "ADDRESS", "Count on this Dask cluster.")
@count_report.options
@flags.long_work
def command(problem: Problem, unique: bool, published: bool, estimate: bool, **options: Any) -> int:
    with count_report.opened(options.pop("format"), options.pop("output")) as write:
        options["timeout"] = clock.time_left()
        given = {name: value for name, value in options.items() if value is not None}
        if estimate:
            reason = "does not go with --estimate, which samples all the solutions on this machine"
            flags.refuse(reason, *_FOR_COUNTING, "unique", "published")
            return _estimate(problem, write, **given)
        flags.refuse("needs --estimate, since a count is exact", "precision", "seed")
        if published:
            reason = "does not go with --published, which looks the count up"
            flags.refuse(reason, *_FOR_COUNTING, "threads", "timeout")
            _look_up(problem, unique, write)
        else:
            write(*count_report.described(_count(problem, unique=unique, **given)))
    return exits.DONE


def _count(problem: Problem, **options: Any) -> Tally:
    checkpoint, shard, scheduler = map(options.get, ("checkpoint", "shard", "scheduler"))
    if scheduler is not None:
        import logging

        logging.disable()  # Dask would log a traceback for each failure that we report in a line.
    cores = None if scheduler else min(thread_count(options.get("threads")), thread_count(None))
    try:
        with progress.line("Counting") as shown:
            notices = Notices(shown, problem, shard or WHOLE, cores, checkpoint is not None)
            told = None if exits.is_quiet() else notices.update
            return tally(problem, progress=told, **options)
    except (UnfinishedError, KeyboardInterrupt) as error:
        if checkpoint:
            exits.note(f"What is done is in {checkpoint}. Run the same command to go on.")
        elif isinstance(error, UnfinishedError) and not (shard or scheduler):
            raise UnfinishedError(f"{error}{choose.estimate_advice(problem)}") from None
        raise


def _look_up(problem: Problem, unique: bool, write: count_report.Write) -> None:
    if (count := published_count(problem, unique=unique)) is None:
        raise InputError(
            "no published count is known for this problem; leave out --published to compute it"
        )
    derived, what = is_derived(problem, unique), f"the published count ({source_of(problem)})"
    write(count, problem, {"unique": unique, "published": count, "derived": derived})
    if derived:
        what = f"derived by Burnside's lemma from {what} and the symmetric solutions (OEIS)"
    exits.note(f"This is {what}. Nothing was {'counted' if derived else 'computed'}.")


def _estimate(problem: Problem, write: count_report.Write, **options: Any) -> int:
    from queenkit import estimate
    from queenkit.engines.sampling.result import written

    with progress.line("Estimating") as shown:
        result = estimate(problem, progress=shown, **options)
    fields: dict[str, object] = {"estimate": written(result, result.log10)}
    for name in ("log10", "log10_low", "log10_high", "relative_error", "finished", "seed"):
        # JSON has no infinity for the logarithm of 0.
        fields[name] = None if (value := getattr(result, name)) == -inf else value
    write(result, problem, fields)
    if result.finished:
        return exits.DONE
    exits.say(
        f"queens: stopped at the time limit of {clock.monitor().timeout:g} s, with a relative "
        f"standard error of {result.relative_error:.2g}"
    )
    return exits.UNFINISHED
