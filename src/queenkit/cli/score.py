"""queens score"""

import json
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

import click

from queenkit.auditing.grading.fields import REPLY_KEYS
from queenkit.auditing.grading.matching import Matching
from queenkit.auditing.grading.score import BLANK, Replies, Report, as_dict, scores_of
from queenkit.cli import exits
from queenkit.cli.input import announce_typing
from queenkit.cli.numbers import WholeNumber, looks_numeric
from queenkit.cli.options import quiet_option, timeout_option
from queenkit.cli.problem_option import any_given, one_or_many_problems
from queenkit.cli.problems import constraint_options, instance_options, with_constraints
from queenkit.cli.progress import progress_line
from queenkit.errors import InputError, printable
from queenkit.formats.arguments import each_problem
from queenkit.formats.records import open_records
from queenkit.words import listed
from queenkit.work import Monitor

_CHUNK = 1 << 20


@click.command("score")
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@click.option(
    "--problem",
    type=click.Path(readable=False),
    metavar="PROBLEM",
    help="A size, an instance file, or a file of puzzles.  [default: each record's own puzzle]",
)
@click.option("--field", metavar="NAME", help="The key or column that holds the replies.")
@constraint_options
@instance_options
@click.option(
    "--show",
    type=WholeNumber(0),
    default=10,
    metavar="K",
    help="List K replies that are not right.  [default: 10; JSON has every reply]",
)
@click.option(
    "--format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="How to write the report.",
)
@timeout_option
@quiet_option
def command(
    files: tuple[str, ...],
    problem: str | None,
    field: str | None,
    place: tuple[str, ...],
    block: tuple[str, ...],
    toroidal: bool,
    show: int,
    format: str,
    timeout: float | None,
    quiet: bool,
    **instance: int | None,
) -> int:
    """Find the answer in a free-text reply, and mark it.

    FILE is one reply, such as a language model's or a program's log, or JSON, JSON Lines or CSV
    with many, like {"puzzle": 1, "reply": "..."}. Without FILE, or with -, it reads standard input.
    The last answer tag, \\boxed or "final answer" counts, or else the last whole board. The exit
    status is 0 if every reply is right, 1 if not, and 2 if a file cannot be read.

    \b
    Examples:
      queens score reply.txt --problem 8 --place b4,d5
      queens score students/*.txt --problem 8
      queens score log.csv --problem 8 --field output
      queens score replies.jsonl --problem puzzles.jsonl --format json
    """
    files = files or ("-",)
    if [problem, *files].count("-") > 1:
        raise InputError("standard input can be read only once")
    if problem is None and any_given(instance):
        raise InputError("--diagonals and --pick need --problem")
    clock, problems = Monitor(timeout), []
    if problem is not None and (any_given(instance) or not _is_the_only_file(problem, files)):
        wanted = one_or_many_problems(problem, {"place": place, "block": block}, instance)
        problems = list(each_problem(wanted, toroidal))
    with_rules = partial(with_constraints, place=place, block=block, toroidal=toroidal)
    report = Report(len(problems), show, names_files=len(files) > 1)
    # The JSON waits in a file, so that an error or the time limit leaves no half of it.
    with ExitStack() as opened, SpooledTemporaryFile(_CHUNK, "w+") as scores:
        logs = []
        for file in files:
            announce_typing(file, quiet)
            records = opened.enter_context(open_records(file, REPLY_KEYS, clock.check))
            logs.append(Replies(records, field, with_rules))
        with progress_line("Scoring", quiet) as progress:
            matching = Matching(lambda: chain(*logs), problems, BLANK)
            for done, scored in enumerate(scores_of(matching, clock)):
                report.add(*scored)
                if progress:
                    progress(done, None)
                if format == "json":
                    scores.write(", " * bool(done) + json.dumps(as_dict(*scored)))
        fields = list(dict.fromkeys(".".join(log.field) for log in logs if log.field))
        if format == "json":
            _print_json(report.totals() | {"fields": fields}, scores)
        else:
            names = listed([f'"{printable(name)}"' for name in fields])
            lines = [f"Read the replies in {names}."] * bool(fields)
            lines += [f"Matched to the puzzles {matching.how}."] * bool(matching.how)
            click.echo("\n".join([*report.lines(), *lines]))
    return exits.DONE if report.totals()["passed"] else exits.NO


def _is_the_only_file(problem: str, files: tuple[str, ...]) -> bool:
    """A log that is its own PROBLEM holds a puzzle in each record."""
    with suppress(OSError, ValueError):
        return len(files) == 1 and not looks_numeric(problem) and Path(problem).samefile(files[0])
    return False


def _print_json(totals: dict[str, object], scores: IO[str]) -> None:
    click.echo(json.dumps(totals).removesuffix("}") + ', "scores": [', nl=False)
    scores.seek(0)
    while chunk := scores.read(_CHUNK):
        click.echo(chunk, nl=False)
    click.echo("]}")
