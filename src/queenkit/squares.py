"""Chess names of squares: the letters are the column, and rank 1 is the bottom row."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from queenkit.errors import InputError, is_list, quoted, whole_number

Square = tuple[int, int]
"""(row, column), both from 0, rows from the top."""

_NOT_PAIRS = (bytes, set, frozenset, dict)  # These unpack, but not as a row and then a column.


def file_name(column: int) -> str:
    """a, b, ... z, aa, ab, ..."""
    letters = ""
    column += 1
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return letters


def file_column(letters: str) -> int:
    column = 0
    for letter in letters.lower():
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1


def square_name(square: Square, size: int) -> str:
    row, column = square
    return f"{file_name(column)}{size - row}"


def as_squares(name: str, values: Iterable[str | Square], size: int) -> dict[Square, None]:
    """The squares of the argument `name`, without repeats and in the order given."""
    if not is_list(values):
        raise InputError(f"{name} must be a list of squares like ['b4'], not {quoted(values)}")
    return {as_square(value, size): None for value in values}


def as_square(value: object, size: int) -> Square:
    """A square of the board, from a chess name, "ROW:COLUMN" from 1, or a pair from 0."""
    row, column = _parse(value, size) if isinstance(value, str) else as_pair(value)
    if not (0 <= row < size and 0 <= column < size):
        raise InputError(f"square {quoted(value)} is off the {size} x {size} board")
    return row, column


@lru_cache(4096)  # A file of puzzles names the same squares over and over.
def _parse(text: str, size: int) -> Square:
    if chess := re.fullmatch(r"\s*([A-Za-z]{1,14})([0-9]{1,19})\s*", text):
        return size - int(chess[2]), file_column(chess[1])
    if pair := re.fullmatch(r"\s*([0-9]{1,19}):([0-9]{1,19})\s*", text):
        return int(pair[1]) - 1, int(pair[2]) - 1
    raise InputError(f"{quoted(text)} is not a square; write it like b4, or as ROW:COLUMN")


def as_pair(pair: Any) -> Square:
    """A user's pair with plain ints in it. It may be off the board."""
    if type(pair) is tuple and len(pair) == 2 and type(pair[0]) is type(pair[1]) is int:
        return pair
    try:
        if isinstance(pair, _NOT_PAIRS):
            raise TypeError
        row, column = pair
    except (TypeError, ValueError):
        raise InputError(
            f"{quoted(pair)} is not a square; give a name like 'b4' or a (row, column) pair"
        ) from None
    return whole_number("a row", row), whole_number("a column", column)
