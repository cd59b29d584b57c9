"""queens verify"""

import json
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from queenkit.auditing.audit import audit
from queenkit.auditing.result import Audit, DamagedListError
from queenkit.cli import exits
from queenkit.cli.audit_table import CSV_HEADING, as_csv, as_table, row_of
from queenkit.cli.exits import note
from queenkit.cli.flags import as_flags
from queenkit.cli.input import (
    announce_typing,
    input_options,
    reading_notes,
    refuse_board_as_files,
)
from queenkit.cli.numbers import WholeNumber
from queenkit.cli.options import quiet_option, threads_option, timeout_option
from queenkit.cli.output import is_terminal, timed
from queenkit.cli.problem_option import problem_option, problems_to_check_against
from queenkit.cli.problems import constraint_options, instance_options
from queenkit.cli.progress import progress_line
from queenkit.errors import InputError, UnfinishedError, quoted
from queenkit.formats.writing import choose_format, write
from queenkit.words import counted
from queenkit.work import Monitor

_COUNTS_SO_FAR = ("boards", "valid", "invalid", "repeated", "classes")


@click.command("verify")
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@problem_option
@constraint_options
@instance_options
@click.option("--complete", is_flag=True, help="Require every solution, each exactly once.")
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    metavar="FILE",
    help="With --complete, write the missing boards to FILE.",
)
@click.option(
    "--base",
    type=click.Choice([0, 1]),
    help="What the missing boards count from.  [default: 1, and 0 in an npy file]",
)
@click.option(
    "--show",
    type=WholeNumber(0),
    metavar="K",
    help="List K invalid, K repeated and K missing boards.  [default: 10, 10 and 5; JSON has more]",
)
@click.option(
    "--format",
    type=click.Choice(["text", "json", "csv"], case_sensitive=False),
    default="text",
    help="How to write the report. json and csv give a line for each FILE.",
)
@input_options
@threads_option
@timeout_option
@quiet_option
def command(
    files: tuple[str, ...],
    problem: str | None,
    output: str | None,
    format: str,
    quiet: bool,
    **options: Any,
) -> int:
    """Check the boards in FILE, and say what is wrong with any.

    FILE may hold lists of columns, pairs, grids, chess squares, FEN, JSON, CSV, a table or a
    solver's output, and is recognised by its content. Without FILE, or with -, it reads standard
    input. Several files get a row each. A table of counts is compared with the published ones. The
    exit status is 0 if all is well, 1 if a board is invalid or --complete is not met, 2 if a file
    cannot be read, and 3 if the time runs out.

    \b
    Examples:
      echo 2 4 1 3 | queens verify
      queens verify answers.txt --complete -o missing.txt
      queens verify model.txt --problem 8 --place b4,d5
      queens verify students/*.txt --problem puzzles.jsonl --format json
    """
    refuse_board_as_files(files, "verify")
    files = files or ("-",)
    if [problem, *files].count("-") > 1:
        raise InputError("standard input can be read only once")
    is_in_rows = format == "csv" or (format == "text" and len(files) > 1)
    if is_in_rows and options["show"] is not None:
        raise InputError("each file gets one row, so --show needs --format json")
    if output is not None and format == "csv":
        raise InputError("-o is for the missing boards; send the CSV to a file with > FILE")
    if output is not None:
        _check_output(output, files, problem, options["complete"])
        choose_format(output, None, options["base"])
    monitor = Monitor(options["timeout"])
    rules = {name: options.pop(name) for name in ("place", "block")}
    instance = {name: options.pop(name) for name in ("diagonals", "pick")}
    wanted = problems_to_check_against(problem, options["size"], rules, instance)

    def audited(file: str) -> Audit:
        is_typed = announce_typing(file, quiet)
        with (
            reading_notes(quiet, at_once=True),
            progress_line("Checking", quiet or is_typed) as progress,
        ):
            result = audit(file, wanted, progress=progress, **options)
        for text in () if quiet or format == "json" else result.notes:
            note(f"Note: {'standard input' if file == '-' else file}: {text}")
        return result

    if is_in_rows or len(files) > 1:
        return _report_each(files, audited, format, options["complete"], isinstance(wanted, list))
    try:
        result = audited(files[0])
    except (InputError, UnfinishedError) as error:
        if format == "json":
            click.echo(_as_json(files[0], error))
        raise
    if output is not None:
        with progress_line("Writing", quiet) as progress:
            boards = result.missing_boards()
            written = write(boards, output, base=options["base"], progress=timed(progress, monitor))
    click.echo(_as_json(files[0], result) if format == "json" else as_flags(str(result)))
    if output is not None and not quiet:
        note(_written_note(written, output, options["base"]))
    return exits.DONE if result else exits.NO


def _written_note(boards: int, output: str, base: int | None) -> str:
    format, base = choose_format(output, None, base)
    from_base = f", counted from {base}" * (format not in ("chess", "fen", "grid"))
    return f"Wrote the {counted(boards, 'missing board')} to {output}{from_base}."


def _check_output(output: str, files: Sequence[str], problem: str | None, complete: bool) -> None:
    if not complete or len(files) > 1 or output == "-":
        raise InputError("-o names a file for the missing boards: it needs --complete and one FILE")
    for source in filter(None, (*files, problem)):
        with suppress(OSError):
            if Path(output).samefile(source):
                raise InputError(f"-o would replace {quoted(source, 200)} with the missing boards")


def _report_each(
    files: Sequence[str],
    audited: Callable[[str], Audit],
    format: str,
    complete: bool,
    is_sheet: bool,
) -> int:
    """A file that cannot be read gets its row too, and does not stop the others."""
    if format == "csv":
        click.echo(CSV_HEADING)
    statuses = {exits.DONE}
    rows = []
    try:
        for file in files:
            outcome: Audit | Exception
            try:
                outcome = audited(file)
                statuses.add(exits.DONE if outcome else exits.NO)
            except (InputError, UnfinishedError) as error:
                outcome = error
                statuses.add(exits.BAD_INPUT if isinstance(error, InputError) else exits.UNFINISHED)
            if format == "text":
                rows.append(row_of(file, outcome))
            else:
                click.echo(
                    as_csv(row_of(file, outcome)) if format == "csv" else _as_json(file, outcome)
                )
    finally:  # After Ctrl-C too, so that the finished rows are not lost.
        if rows:
            width = shutil.get_terminal_size().columns if is_terminal(None) else None
            click.echo(as_table(rows, complete, is_sheet, width))
    return max(statuses)


def _as_json(file: str, result: Audit | Exception) -> str:
    if isinstance(result, Audit):
        notes = [as_flags(text) for text in result.notes]
        return json.dumps({"file": file, **result.to_dict(), "notes": notes})
    before = result.before if isinstance(result, DamagedListError) else None
    counts = {} if before is None else {name: getattr(before, name) for name in _COUNTS_SO_FAR}
    return json.dumps({"file": file, "passed": False, **counts, "error": as_flags(str(result))})
