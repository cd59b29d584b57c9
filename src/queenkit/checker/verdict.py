"""The checker's answer, and the words for each fault."""

from dataclasses import dataclass, replace
from typing import Literal

from queenkit.notebook import html_of
from queenkit.pickles import public
from queenkit.squares import Square, square_name
from queenkit.words import counted

Line = Literal["row", "column", "diagonal", "antidiagonal"]
Fault = (
    Line
    | Literal["size", "off board", "empty row", "given", "blocked", "excluded"]
    | Literal["unanswered", "damaged", "count"]
)

_LARGEST_WITH_CHESS_NAMES = 26
_BROKEN_RULES = {
    "given": "the given queen on {} is missing",
    "blocked": "the queen on {} stands on a blocked square",
    "excluded": "the queen on {} stands on an excluded diagonal",
}


@public
@dataclass(frozen=True)
class Verdict:
    """Whether a board is a solution. It is truthy if so, and `str` gives its message.

    `fault` is the first thing found wrong, and `squares` are the (row, column) pairs, from 0, that
    it concerns:

    | fault | squares |
    |---|---|
    | None | none: the board is a solution |
    | "size" | none: the problem has another size, and nothing else was checked |
    | "off board" | the queen |
    | "row", "column", "diagonal", "antidiagonal" | two queens that share such a line |
    | "empty row" | the first square of that row |
    | "given" | the square that lacks its given queen |
    | "blocked", "excluded" | the queen on a blocked square or an excluded line |
    | "unanswered" | none: a sheet has no board for this puzzle |
    | "damaged" | none: a sheet's answer cannot be read |
    | "count" | none: a table of counts has a wrong one |

    A diagonal runs down to the right, an antidiagonal down to the left. `attacking_pairs` counts
    the pairs of queens on the board that share a line, whatever stands between them. The
    `message` is text, so it counts from 1.
    """

    size: int
    message: str
    fault: Fault | None = None
    squares: tuple[Square, ...] = ()
    attacking_pairs: int = 0

    @property
    def valid(self) -> bool:
        return self.fault is None

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.message

    _repr_html_ = html_of


def solution(size: int, toroidal: bool) -> Verdict:
    queens = counted(size, "queen")
    return Verdict(size, f"{queens}, none attacking another{' on the torus' * toroidal}")


def off_board(size: int, queen: Square, pairs: int) -> Verdict:
    message = (
        f"the queen in row {queen[0] + 1}, column {queen[1] + 1} is off the board, "
        f"which runs from 1 to {size}"
    )
    return Verdict(size, message + _pairs_note(pairs), "off board", (queen,), pairs)


def attack(size: int, line: Line, first: Square, second: Square, pairs: int) -> Verdict:
    if line == "row":
        shared = _row(first[0], size)
    elif line == "column":
        shared = f"column {first[1] + 1}"
    else:
        wraps = abs(first[0] - second[0]) != abs(first[1] - second[1])
        shared = "a diagonal" if line == "diagonal" else "an antidiagonal"
        shared += " that wraps around the torus" * wraps
    message = f"the queens on {_place(first, size)} and {_place(second, size)} share {shared}"
    return Verdict(size, message + _pairs_note(pairs), line, (first, second), pairs)


def empty_row(size: int, row: int, queens: int) -> Verdict:
    message = f"{counted(queens, 'queen')}, not {size:,}: {_row(row, size)} has no queen"
    return Verdict(size, message, "empty row", ((row, 0),))


def broken_rule(size: int, fault: Fault, square: Square) -> Verdict:
    return Verdict(size, _BROKEN_RULES[fault].format(_place(square, size)), fault, (square,))


def with_base_hint(verdict: Verdict) -> Verdict:
    """A column just past the edge, in a list from Python, was probably counted from 1."""
    if verdict.fault == "off board" and verdict.squares[0][1] == verdict.size:
        hint = " (this message counts from 1; a board in Python counts from 0)"
        return replace(verdict, message=verdict.message + hint)
    return verdict


def _place(square: Square, size: int) -> str:
    numbers = f"(row {square[0] + 1}, column {square[1] + 1})"
    named = size <= _LARGEST_WITH_CHESS_NAMES
    return f"{square_name(square, size)} {numbers}" if named else numbers


def _row(row: int, size: int) -> str:
    """A picture labels its rows with ranks, which count from the bottom."""
    return f"row {row + 1}" + f" (rank {size - row})" * (size <= _LARGEST_WITH_CHESS_NAMES)


def _pairs_note(pairs: int) -> str:
    return f"; {counted(pairs, 'attacking pair')}" if pairs else ""
