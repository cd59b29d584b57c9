"""Flattens tables with a header to records: a row's cells, each with the name of its column.

CSV, Markdown and the tables of SQL shells differ only in their delimiter and their rules. A table
whose cells hold no boards, such as one of rows and columns, stays text for the finders.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import SMALLEST_BOARD
from queenkit.formats.reading.records import Record, Value
from queenkit.formats.reading.text import has_words, is_rule, outline

_NAME = re.compile(r"(?:[^\W\d]|#)[^\[\]{}=]{0,80}")
_NUMBERED_NAME = re.compile(r"([^\W\d]+) ?([0-9]{1,4})")
_TYPE_NAME = re.compile(r"(?:u?int|float)[0-9]+|varchar")
_SQUARES = re.compile(r"(?:\W*+Q?[a-l][0-9]++)++\W*")
_SAMPLE_ROWS = 50


class Header(NamedTuple):
    delimiter: str
    is_walled: bool
    names: Sequence[str] = ()
    spread: Sequence[tuple[str, list[tuple[int, ...]]]] = ()
    """The boards that take a column or two for each queen: their name, and those columns."""


class Table(NamedTuple):
    header: Header
    line: int
    last_line: int
    rows: list[Record]


def tables_in(
    lines: list[str],
    first_line: int,
    header: Header | None,
    has_board: Callable[[str], bool],
    context: Context,
) -> Iterator[Table]:
    """It leaves their lines blank. `header` is that of a table which began on the page before."""
    at = 0
    while at < len(lines):
        context.check_time()
        start = at
        if header is None:
            header, at = _header(lines, at, has_board), at + 1
            sample = list(islice(_rows(lines, at, header), _SAMPLE_ROWS)) if header else []
            cells = (cell for _, _, row in sample for cell in row)
            if not header or not (header.spread or any(map(has_board, cells))):
                header, at = None, sample[-1][1] if sample else at
                continue
        rows, filled = [], 0
        for top, end, row in _rows(lines, at, header):
            context.check_time()
            values = [Value(text, name, first_line + top) for name, text in _named(row, header)]
            if not all(map(_TYPE_NAME.fullmatch, row)):  # A shell names each column's type.
                rows.append(Record(first_line + top, first_line + end - 1, values, header.names))
            at, filled = end, len(rows) if any(row) else filled
        lines[start:at] = [""] * (at - start)
        # Empty rows at the end are a spreadsheet's margin.
        yield Table(header, first_line + start, first_line + at - 1, rows[:filled])
        header = None


def _header(lines: list[str], at: int, has_board: Callable[[str], bool]) -> Header | None:
    line = lines[at].strip(" ")
    delimiter = max(",;\t|│", key=line.count)
    if delimiter not in line or len(line) > 20_000 or not re.search(r"[^\W\d]", line):
        return None
    header = Header(delimiter, delimiter in "|│" and line[0] == delimiter)
    names = next(_rows([line], 0, header), (0, 0, []))[2]
    are_names = any(names) and all(map(_NAME.fullmatch, filter(None, names)))
    if len(names) < 2 - header.is_walled or not are_names:
        return None
    above = lines[at - 1] if at else ""
    below = next((each for each in lines[at + 1 : at + 4] if not is_rule(each)), "")
    # Squares that all stand in one file look like numbered names, but so does the next line.
    are_squares = _SQUARES.fullmatch(line) and re.search("[a-z][0-9]", below)
    if are_squares or outline(below) == outline(line) or (delimiter in above and has_board(above)):
        return None  # It is a row like its neighbour.
    header = header._replace(names=names, spread=_spread(names))
    first = [row for _, _, row in islice(_rows(lines, at + 1, header), 3)]
    top = next(filter(any, first), [""])
    is_over_names = len(top) > 1 and all(map(_NAME.fullmatch, top))
    if not any(names[1:]) and is_over_names and not any(map(has_board, top)):
        return None  # It is a title, which a spreadsheet has padded.
    if header.spread:  # Over rows of two marks, such names are the axis of a picture.
        return header if below.strip() and any(len(set(row[1:])) > 2 for row in first) else None
    return header if delimiter in below and len(names) in map(len, first) else None


def _spread(names: list[str]) -> list[tuple[str, list[tuple[int, ...]]]]:
    """Columns such as q1, q2, q3, q4, or x1, y1, x2, y2 and so on."""
    stems: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for place, name in enumerate(names):
        if match := _NUMBERED_NAME.fullmatch(name):
            stems[match[1]][int(match[2])] = place
    columns: dict[str, list[tuple[int, ...]]] = {
        stem: [(places[number],) for number in sorted(places)]
        for stem, places in stems.items()
        if len(places) >= SMALLEST_BOARD
    }
    for row, column in (("y", "x"), ("Y", "X"), ("row", "col"), ("r", "c")):
        if row in columns and len(columns[row]) == len(columns.get(column, ())):
            pairs = zip(columns.pop(row), columns.pop(column), strict=True)
            columns[f"{column} and {row}"] = [one + other for one, other in pairs]
    return list(columns.items())


def _rows(lines: Sequence[str], at: int, header: Header) -> Iterator[tuple[int, int, list[str]]]:
    """The start, the end and the cells of each row, until the table ends."""
    delimiter = header.delimiter
    is_ruled = delimiter in "|│"
    while at < len(lines):
        line, start = lines[at], at
        at += 1
        if is_rule(line):
            continue
        if delimiter not in line:
            below = next((each for each in lines[at : at + 3] if each.strip()), "")
            goes_on = below.count(delimiter) == len(header.names) - 1 + 2 * header.is_walled
            if not line.strip() and goes_on and not is_ruled:
                continue
            is_prose = has_words(line) and (is_ruled or not re.fullmatch(r"\w+", line))
            if not line.strip() or line.startswith("```") or (is_prose and not goes_on):
                return
        if header.is_walled:
            line = line.strip(" ").removeprefix(delimiter).removesuffix(delimiter)
        quotes = 0 if is_ruled else line.count('"')
        while quotes % 2 and at < min(len(lines), start + 1000):
            quotes += lines[at].count('"')
            at += 1
        source = [each + "\n" for each in (line, *lines[start + 1 : at])]
        try:
            row = next(csv.reader(source, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            return
        yield start, at, [cell.strip() for cell in row] or [""]


def _named(row: list[str], header: Header) -> Iterator[tuple[str, str]]:
    """Cells past the last name stay with the boards, or else with that name."""
    names = header.names
    surplus = [header.delimiter.join(row[len(names) :])] if any(row[len(names) :]) else []
    cells = dict(enumerate(row + [""] * len(names)))
    for name, queens in header.spread:
        parts = [", ".join(cells.pop(place) or '""' for place in queen) for queen in queens]
        parts = [f"({part})" for part in parts] if len(queens[0]) > 1 else parts
        yield name, f"[{', '.join(parts + surplus)}]"
    yield from ((name, cells[place]) for place, name in enumerate(names) if place in cells)
    if surplus and not header.spread:
        yield names[-1], surplus[0]
