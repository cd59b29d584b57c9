"""The fast path: once some boards in a row stand in lines of one shape, it reads more of the same.

A record is a board's lines and those since the board before. The fast path stops at the first
record that differs, and leaves that to the finders and the account.
"""

import re
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, pairwise, product
from typing import NamedTuple

from queenkit._native import reading as native
from queenkit.formats.reading.found import Find
from queenkit.squares import square_name

Scanner = Callable[[str], tuple[memoryview, int]]
"""It gives the columns of the records with which a text starts, and the length of those."""

_RECORDS = 8  # So many alike make a pattern.
# A string of JSON that is too plain to hold a list is one token.
_TOKEN = re.compile(
    r'(?<=:) ?"(?:[^"\\\n\[0-9]*+[0-9]*+){3}+[^"\\\n\[0-9]*+"|[0-9]+|[A-Za-z_]+|[^ ]'
)
_ANY_STRING, _ANY_WORD = '"\1"', "\2"  # As the native scanner spells them.


class Repeat(NamedTuple):
    like: Find
    scan: Scanner
    step: int
    """How many lines a record has."""
    above: Sequence[str]
    """Those that stand above its board."""


def repeat_of(lines: Sequence[str], first_line: int, boards: Sequence[Find]) -> Repeat | None:
    """The pattern of the last boards, of which the very last ends on the last of the lines."""
    last, like = boards[-_RECORDS - 1 :], boards[-1]
    shapes = {
        (b.kind, b.size, b.line - a.last_line, b.last_line - b.line) for a, b in pairwise(last)
    }
    if len(last) <= _RECORDS or len(shapes) > 1 or like.line <= last[-2].last_line:
        return None
    ends = [board.last_line - first_line + 1 for board in last]
    records = ["\n".join(lines[start:end]) for start, end in pairwise(ends)]
    if like.kind in ("list", "pairs"):
        scan = _number_scanner(records, last[1:])
    else:
        scan = _part_scanner(records, boards)
    field = " ".join(word for word in like.field.split() if all(word in b.field for b in last))
    above = lines[ends[-2] : like.line - first_line]
    return Repeat(replace(like, field=field), scan, ends[1] - ends[0], above) if scan else None


def _number_scanner(records: list[str], boards: Sequence[Find]) -> Scanner | None:
    """Numbers may vary anywhere, and words and strings where they do among these records."""
    tokens = [_TOKEN.findall(record) for record in records]
    skeleton = [_pattern_of(column) for column in zip(*tokens, strict=False)]
    like = boards[-1]
    rows = array("i", like.rows or ())
    are_rows_odd = rows and (like.edge or not like.is_whole or list(rows) != sorted(rows))
    if len(set(map(len, tokens))) > 1 or "" in skeleton or are_rows_odd:
        return None
    numbers = [[int(token[:20]) for token in each if token.isdigit()] for each in tokens]
    wanted = [
        [*(chain(*zip(rows, b.columns, strict=False)) if rows else b.columns)] for b in boards
    ]
    width, spare = len(wanted[0]), len(numbers[0]) - len(wanted[0])
    places = range(spare + 1) if spare < 64 else ()
    skip = next((at for at in places if [n[at : at + width] for n in numbers] == wanted), None)

    def scan(text: str) -> tuple[memoryview, int]:
        data, shape = memoryview(text.encode()), "".join(skeleton).encode()
        found = array("i", [0]) * (len(data) // 2 + 1)
        count, used = native.scan_lines(data, shape, skip or 0, width, memoryview(found))
        del found[count:]
        if rows and found[::2] != rows * (count // width):
            return memoryview(b""), 0
        length = used if text.isascii() else len(str(data[:used], "utf-8"))
        return memoryview(found[1::2] if rows else found), length

    return None if skip is None else scan


def _pattern_of(tokens: Sequence[str]) -> str:
    """What stands in the skeleton for the tokens at one place, or "" if they are too unlike."""
    if all(map(str.isdigit, tokens)):
        return "0"
    if len(set(tokens)) == 1:  # The scanner would take a digit of a string for a number.
        return re.sub(r"(?a)\w*[0-9]\w*", _ANY_WORD, tokens[0]).replace(" ", "")
    if all(token.count('"') == 2 for token in tokens):
        return _ANY_STRING
    return _ANY_WORD if all(map(str.isalpha, tokens)) else ""


def _part_scanner(records: list[str], boards: Sequence[Find]) -> Scanner | None:
    """A row of a grid, a rank of FEN or a square means the same wherever it stands."""
    like, size = boards[-1], boards[-1].size
    if len(like.parts) != size or not like.is_whole or size > 255:
        return None
    lines = range(size if like.kind == "chess" else 0)
    squares = {square_name(square, size): square for square in product(lines, lines)}
    squares |= {name.upper(): square for name, square in squares.items()}
    column_of: dict[str, int] = {}
    for board in boards:
        is_alike = (board.kind, board.size, len(board.parts)) == (like.kind, size, size)
        if is_alike and list(board.rows or ()) == list(range(size)):
            column_of.update(zip(board.parts, board.columns, strict=True))
    widths = {len(part) for board in boards[-_RECORDS:] for part in board.parts}
    group = f"(.{{{min(widths)},{max(widths)}}})" if like.kind == "grid" else r"(\w++)"
    pieces = [records[-1]]
    for part in like.parts:
        pieces += pieces.pop().split(part, 1)
    literals = (re.sub("[0-9]+", "[0-9]++", re.escape(piece)) for piece in pieces)
    pattern = re.compile(group.join(literals) + "\n")

    def scan(text: str) -> tuple[memoryview, int]:
        columns, at = array("i"), 0
        with suppress(KeyError):  # A part that is new, or a row without a queen.
            while match := pattern.match(text, at):
                if like.kind == "chess":
                    by_row = dict(map(squares.__getitem__, match.groups()))
                    columns.fromlist(list(map(by_row.__getitem__, range(size))))
                else:
                    columns.fromlist(list(map(column_of.__getitem__, match.groups())))
                at = match.end()
        return memoryview(columns), at

    fits = pattern.groups == size and all(pattern.fullmatch(record + "\n") for record in records)
    return scan if fits else None
