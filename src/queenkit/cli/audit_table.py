"""What `queens verify` prints with a row for each file: a table for people, or CSV."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from queenkit.auditing.result import Audit, DamagedListError
from queenkit.cli.flags import as_flags
from queenkit.errors import printable

_COUNTS = ("boards", "valid", "invalid", "repeated", "classes", "solutions", "missing")
CSV_HEADING = ",".join(["file", "result", *_COUNTS, "cause"])

# A spreadsheet would run such a cell as a formula, or turn it into a number or a date.
_NOT_KEPT_AS_TEXT = re.compile(r"\s*(?:[-=+@]|[0-9][-+0-9eE.,:/% ]*$)")
_UNLIMITED_WIDTH = 10**6
_NARROWEST_CELL = 7


class Row(NamedTuple):
    file: str
    result: str
    cause: str
    counts: dict[str, int | None]


def row_of(file: str, outcome: Audit | Exception) -> Row:
    name = printable(file)
    if not isinstance(outcome, Audit):
        cause = str(outcome).removeprefix(f"{name}: ").partition("\n")[0]
        before = outcome.before if isinstance(outcome, DamagedListError) else None
        whole = {count: getattr(before, count) for count in _COUNTS} if before is not None else {}
        return Row(name, "error", printable(as_flags(cause)), whole)
    counts = {count: getattr(outcome, count) for count in (*_COUNTS, "puzzles")}
    if outcome:
        return Row(name, "passed", "", counts)
    return Row(name, "failed", printable(_cause(outcome)), counts)


def as_csv(row: Row) -> str:
    file, cause = (
        "'" * bool(_NOT_KEPT_AS_TEXT.match(text)) + text for text in (row.file, row.cause)
    )
    writer = csv.writer(line := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="")
    writer.writerow([file, row.result, *map(row.counts.get, _COUNTS), cause])
    return line.getvalue()


def as_table(rows: Sequence[Row], complete: bool, is_sheet: bool, width: int | None) -> str:
    """Each row is one line. If that is too much for `width`, the causes come below the table."""
    counts = ["puzzles", "valid", "invalid"] if is_sheet else [*_COUNTS[:5]]
    counts += ["missing"] * complete
    lines = _lines(rows, counts, _UNLIMITED_WIDTH)
    if width is not None and max(map(len, lines)) > width:
        causes = [f"{row.file}: {row.cause}" for row in rows if row.cause]
        lines = _lines([row._replace(cause="") for row in rows], counts, width)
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
        numbers = ("-" if n is None else f"{n:,}" for n in map(row.counts.get, counts))
        result = f" {row.result}: {row.cause}" if row.cause else f" {row.result}"
        table.add_row(Text(row.file), *numbers, Text(result))
    Console(file=(text := io.StringIO()), width=width, color_system=None).print(table)
    return [line.rstrip() for line in text.getvalue().splitlines()]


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
    return "incomplete" if result.coverage in ("some", "none") else str(result.coverage)
