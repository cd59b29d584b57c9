"""The options for writing boards, and the choice between a terminal and any other output."""

import sys

import click

from queenkit.cli.options import output_option, together
from queenkit.cli.progress import progress_line
from queenkit.errors import InputError
from queenkit.formats.writing import FORMATS, Boards, choose_format, require_format_holds, write
from queenkit.problem import Problem
from queenkit.work import Monitor, Progress

board_options = together(
    click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="How to write boards.  [default: by the extension of -o, else line]",
    ),
    click.option(
        "--base",
        type=click.Choice([0, 1]),
        help="The number of the first column.  [default: 1, and 0 for npy]",
    ),
    output_option,
)


def check_output(
    format: str | None, base: int | None, output: str | None, size: int = 1, rows: int | None = None
) -> None:
    """Refuse options that cannot work together. Call it before long work; `emit` calls it too.

    `size` is that of the boards to come, if it is known, and `rows` how much of each is written.
    """
    require_format_holds(choose_format(output, format, base)[0], size, rows or size)
    if format == "npy" and is_terminal(output):
        raise InputError("the npy format is binary; write it to a file with -o, or to a pipe")


def emit(
    boards: Boards,
    format: str | None,
    base: int | None,
    output: str | None,
    quiet: bool,
    *,
    problem: Problem | None = None,
    monitor: Monitor | None = None,
) -> int:
    """Write the boards and return how many there were.

    Unless a format is named, a terminal gets a picture of one small board, with the marks of
    `problem`, and only the ends of a long one. `monitor` holds the command's time limit. Progress
    is shown unless `quiet`, so pass True if the caller shows its own.
    """
    check_output(format, base, output)
    on_terminal = is_terminal(output)
    if on_terminal and format is None:
        from queenkit.cli.screen import show

        return show(boards, base, quiet, problem)
    with progress_line("Writing", quiet or on_terminal) as progress:
        return write(boards, output, format=format, base=base, progress=timed(progress, monitor))


def timed(progress: Progress | None, monitor: Monitor | None) -> Progress | None:
    """A progress callback that also ends the work when the time is up."""
    if monitor is None or monitor.timeout is None:
        return progress

    def report(done: int, total: int | None) -> None:
        monitor.check()
        if progress:
            progress(done, total)

    return report


def is_terminal(output: str | None) -> bool:
    return output in (None, "-") and sys.stdout is not None and sys.stdout.isatty()
