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

import json
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

import click

from queenkit.auditing.grading.fields import REPLY_KEYS
from queenkit.auditing.grading.matching import Matching
from queenkit.auditing.grading.score import BLANK, Replies, Report, as_dict, scores_of
from queenkit.cli import clock, exits, flags, problems, progress, reading
from queenkit.errors import InputError, printable
from queenkit.formats.records import open_records
from queenkit.words import listed

_CHUNK = 1 << 20


@reading.files
@flags.value(
    "--problem",
    "PROBLEM",
    "A size, an instance file, or a file of puzzles.  [default: each record's own puzzle]",
    type=flags.PATH,
)
@flags.value("--field", "NAME", "The key or column that holds the replies.")
@problems.rule_options
@flags.number(
    "--show",
    "K",
    "List K replies that are not right.  [default: 10; JSON has every reply]",
    least=0,
    default=10,
)
@flags.choice("--format", ["text", "json"], "How to write the report.", default="text")
@flags.timeout
def command(
    files: tuple[str, ...],
    problem: str | None,
    field: str | None,
    rules: problems.Rules,
    show: int,
    format: str,
) -> int:
    if problem is None and rules.picks_one:
        raise InputError("--diagonals and --pick need --problem")
    monitor, wanted = clock.monitor(), []
    if problem is not None and (rules.picks_one or not _is_the_only_file(problem, files)):
        wanted = rules.problems(problem)
    report = Report(len(wanted), show, names_files=len(files) > 1)
    # The JSON waits in a file, so that an error or the time limit leaves no half of it.
    with ExitStack() as opened, SpooledTemporaryFile(_CHUNK, "w+") as scores:
        logs = []
        for file in files:
            reading.announce_typing(file)
            records = opened.enter_context(open_records(file, REPLY_KEYS, monitor.check))
            logs.append(Replies(records, field, rules.added_to))
        with progress.line("Scoring") as shown:
            matching = Matching(lambda: chain(*logs), wanted, BLANK)
            for done, scored in enumerate(scores_of(matching, monitor)):
                report.add(*scored)
                if shown:
                    shown(done, None)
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
        is_file = not flags.looks_numeric(problem)
        return is_file and len(files) == 1 and Path(problem).samefile(files[0])
    return False


def _print_json(totals: dict[str, object], scores: IO[str]) -> None:
    click.echo(json.dumps(totals).removesuffix("}") + ', "scores": [', nl=False)
    scores.seek(0)
    while chunk := scores.read(_CHUNK):
        click.echo(chunk, nl=False)
    click.echo("]}")
