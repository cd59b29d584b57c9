"""Add up the checkpoints of one count, or see how far it is.

The total is printed only when every unit is there. Otherwise the exit status is 3.

\b
Examples:
  queens merge part*.db
  queens merge part*.db --checkpoint all.db
  queens merge q20.db --recheck 2
"""

from typing import Any

import click

from queenkit import merge
from queenkit.cli import clock, count_report, exits, flags, progress


@click.argument("files", nargs=-1, required=True, type=click.Path(), metavar="FILE...")
@flags.unique
@flags.value("--checkpoint", "FILE", "Gather all units into FILE.", type=click.Path())
@flags.number("--recheck", "K", "Count K stored units again, at random, by other kernels.")
@flags.seed
@count_report.options
@flags.long_work
def command(files: list[str], recheck: int | None, **options: Any) -> int:
    with count_report.opened(options.pop("format"), options.pop("output")) as write:
        with progress.line("Merging") as shown:
            timeout = clock.time_left()
            result = merge(files, recheck=recheck or 0, timeout=timeout, progress=shown, **options)
        write(*count_report.described(result))
    if recheck:
        exits.note(f"Rechecked by other kernels, and equal: {result.rechecked:,} of the units.")
    return exits.UNFINISHED if result.count is None else exits.DONE
