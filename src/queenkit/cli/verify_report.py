"""What `queens verify` prints of a file: its report, a line of JSON or CSV, or a table's row."""

import csv
import io
import json
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from queenkit import Audit
from queenkit.auditing.result import DamagedListError
from queenkit.cli.exits import as_flags
from queenkit.cli.writing import is_terminal
from queenkit.errors import printable

Outcome = Audit | Exception
Row = dict[str, Any]

_COUNTS = ("boards", "valid", "invalid", "repeated", "classes")
_CSV_COLUMNS = ("file", "result", *_COUNTS, "solutions", "missing", "cause")

# A spreadsheet would run such a cell as a formula, or turn it into a number or a date.
_NOT_TEXT = re.compile(r"\s*(?:[-=+@]|[0-9][-+0-9eE.,:/% ]*$)")
_UNLIMITED_WIDTH = 10**6
_NARROWEST_CELL = 7


@contextmanager
def opened(
    format: str, is_single: bool, complete: bool, is_sheet: bool
) -> Iterator[Callable[[str, Outcome], None]]:
    """Yield a function that reports on a file. Only a table waits for the end."""
    rows = []

    def report(file: str, outcome: Outcome) -> None:
        if format == "json":
            click.echo(_as_json(file, outcome))
        elif format == "csv":
            click.echo(_as_csv(_row(file, outcome)))
        elif not is_single:
            rows.append(_row(file, outcome))
        elif isinstance(outcome, Audit):
            click.echo(as_flags(str(outcome)))

    if format == "csv":
        click.echo(",".join(_CSV_COLUMNS))
    try:
        yield report
    finally:  # After Ctrl-C too, so that the finished rows are not lost.
        if rows:
            click.echo(_as_table(rows, complete, is_sheet))


def _as_json(file: str, outcome: Outcome) -> str:
    if isinstance(outcome, Audit):
        fields = outcome.to_dict() | {"notes": list(map(as_flags, outcome.notes))}
    else:
        fields = {"passed": False, **_counts_before(outcome), "error": as_flags(str(outcome))}
    return json.dumps({"file": file, **fields})


def _row(file: str, outcome: Outcome) -> Row:
    if isinstance(outcome, Audit):
        result, cause = ("passed", "") if outcome else ("failed", _cause(outcome))
        row = {key: getattr(outcome, key) for key in (*_COUNTS, "solutions", "missing", "puzzles")}
        blank = outcome.fault_counts.get("unanswered", 0)
        row |= {"right": outcome.valid, "wrong": outcome.invalid - blank, "unanswered": blank}
    else:
        cause = as_flags(str(outcome).removeprefix(f"{printable(file)}: ").partition("\n")[0])
        result, row = "error", _counts_before(outcome)
    return row | {"file": printable(file), "result": result, "cause": printable(cause)}


def _as_csv(row: Row) -> str:
    marked = {key: f"'{row[key]}" for key in ("file", "cause") if _NOT_TEXT.match(row[key])}
    writer = csv.writer(line := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="")
    writer.writerow(map((row | marked).get, _CSV_COLUMNS))
    return line.getvalue()


def _as_table(rows: Sequence[Row], complete: bool, is_sheet: bool) -> str:
    """Each row is one line. If that is too much for a terminal, the causes come below the table."""
    counts = ["puzzles", "right", "wrong", "unanswered"] if is_sheet else [*_COUNTS]
    counts += ["missing"] * complete
    lines, width = _lines(rows, counts, _UNLIMITED_WIDTH), shutil.get_terminal_size().columns
    if is_terminal(None) and max(map(len, lines)) > width:
        causes = [f"{row['file']}: {row['cause']}" for row in rows if row["cause"]]
        lines = _lines([row | {"cause": ""} for row in rows], counts, width)
        lines += ["", *causes] * bool(causes)
    return "\n".join(lines)


def _lines(rows: Sequence[Row], counts: Sequence[str], width: int) -> list[str]:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, padding=(0, 0, 0, 1), pad_edge=False)
    table.add_column("file", overflow="fold")
    for count in counts:
        table.add_column(count, justify="right", min_width=_NARROWEST_CELL, no_wrap=True)
    table.add_column(" result", no_wrap=True)
    for row in rows:
        numbers = ("-" if n is None else f"{n:,}" for n in map(row.get, counts))
        result = ": ".join(filter(None, (row["result"], row["cause"])))
        table.add_row(Text(row["file"]), *numbers, Text(f" {result}"))
    Console(file=(text := io.StringIO()), width=width, color_system=None).print(table)
    return [line.rstrip() for line in text.getvalue().splitlines()]


def _counts_before(error: Exception) -> Row:
    """The boards before a damaged line have been checked."""
    before = error.before if isinstance(error, DamagedListError) else None
    return {} if before is None else {key: getattr(before, key) for key in _COUNTS}


def _cause(result: Audit) -> str:
    if result.puzzles:
        first, more = result.failed_puzzles[:20], ", ..." * (result.invalid > 20)
        return f"puzzle{'s' * (len(first) > 1)} {', '.join(str(p + 1) for p in first)}{more}"
    if result.faults:
        return "line {}: {}".format(*result.faults[0])
    if result.wrong_total and not (result.invalid or result.missing):
        return "line {}: states a total of {:,}".format(*result.wrong_total)
    if result.invalid or not result.missing:
        return "invalid boards" if result.invalid else "repeated boards"
    if not result.boards:
        return "no boards"
    return "incomplete" if result.coverage in ("some", "none") else str(result.coverage)
