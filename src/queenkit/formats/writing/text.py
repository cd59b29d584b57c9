"""The text formats. Each is a way to write one queen, and the punctuation around the queens."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from queenkit._native import text as native
from queenkit.board import Rows
from queenkit.errors import InputError, LimitError
from queenkit.formats.writing.writer import Writer
from queenkit.machine import isa_code
from queenkit.placement import Placement
from queenkit.squares import square_name
from queenkit.stream import Piece
from queenkit.work import Progress

MAX_FEN_SIZE = 1_000_000  # A few queens may claim any size, and each empty rank is written.


class Cell(IntEnum):
    """One queen, as `2`, `b4`, `1Q2` or `. Q . .`. The order is that of native/text/boards.hpp."""

    NUMBER = 0
    SQUARE = 1
    RANK = 2
    GRID_ROW = 3


class Layout(NamedTuple):
    cell: Cell
    open: bytes
    separator: bytes
    close: bytes
    between_boards: bytes = b""


LAYOUTS = {
    "line": Layout(Cell.NUMBER, b"", b" ", b"\n"),
    "tuple": Layout(Cell.NUMBER, b"(", b", ", b")\n"),
    "json": Layout(Cell.NUMBER, b"[", b", ", b"]\n"),
    "jsonl": Layout(Cell.NUMBER, b"[", b", ", b"]\n"),
    "csv": Layout(Cell.NUMBER, b"", b",", b"\n"),
    "chess": Layout(Cell.SQUARE, b"", b" ", b"\n"),
    "fen": Layout(Cell.RANK, b"", b"/", b"\n"),
    "grid": Layout(Cell.GRID_ROW, b"", b"\n", b"\n", between_boards=b"\n"),
}
_IN_JSON_ARRAY = Layout(Cell.NUMBER, b"\n[", b", ", b"]", between_boards=b",")


class TextWriter(Writer):
    def __init__(
        self, out: BinaryIO, format: str, base: int, is_single: bool, progress: Progress | None
    ) -> None:
        super().__init__(out, format, base, is_single, progress)
        self._in_array = format == "json" and not is_single
        self._layout = _IN_JSON_ARRAY if self._in_array else LAYOUTS[format]
        self._isa, self._text = isa_code(), bytearray()

    def write_all(self, pieces: Iterable[Piece | Rows]) -> None:
        super().write_all(pieces)
        if self._in_array:
            self.out.write(b"\n]\n" if self.boards else b"[]\n")

    def write_columns(self, columns: memoryview, size: int, rows: range, done: int) -> None:
        cell, opening, separator, closing, between = self._layout
        if cell == Cell.SQUARE and len(rows) > 1 and rows.step != 1:
            raise InputError("the chess format takes only consecutive rows")
        width = min(len(columns), len(rows))
        length = native.write_boards(
            self._isa,
            self._text,
            columns,
            width,
            size,
            rows.start if cell == Cell.SQUARE else 0,
            cell,
            self.base == 1,
            separator if done else between + opening,
            separator,
            closing if done + width == len(rows) else b"",
        )
        if length < 0:
            stray = next(i for i, column in enumerate(columns) if not 0 <= column < size)
            raise InputError(
                f"board {self.boards + stray // width + 1} has a queen in column "
                f"{columns[stray] + 1} of {size}, which the {self.format} format cannot show; "
                "use the line format"
            )
        start = 0
        if not (self.boards or done):  # The first board has no other before it.
            self.out.write(b"[" * self._in_array)
            start = len(between)
        with memoryview(self._text)[start:length] as text:
            self.out.write(text)
        self.out.flush()  # The next board may be long in coming.

    def least_bytes(self, size: int, rows: int) -> int:
        # Columns that all differ have at least the digits of 1 to rows - 1.
        digits = sum(rows - 10**power for power in range(len(str(rows - 1))))
        cells = {Cell.GRID_ROW: rows * (2 * size - 1), Cell.RANK: 2 * digits + rows}
        return cells.get(self._layout.cell, digits) + rows * len(self._layout.separator)

    def write_placement(self, placement: Placement) -> None:
        cell, _, separator, closing, between = self._layout
        if cell == Cell.NUMBER:
            super().write_placement(placement)
        cells = _cells(placement, cell, f"board {self.boards + 1}")
        self.out.write(
            between * bool(self.boards) + separator.join(map(str.encode, cells)) + closing
        )
        self.out.flush()


def _cells(placement: Placement, cell: Cell, name: str) -> Iterable[str]:
    """The squares or the ranks of queens that do not stand one to a row."""
    size, queens = placement.size, sorted(placement.queens, key=lambda queen: queen[::-1])
    if any(min(queen) < 0 or max(queen) >= size for queen in queens):
        raise InputError(f"{name} has a queen off the board, which no format can show")
    if cell == Cell.SQUARE:
        if not queens:
            raise InputError(f"{name} has no queen to name; use grid or fen")
        return [square_name(queen, size) for queen in queens]
    if len(set(queens)) < len(queens):
        raise InputError(f"{name} has two queens on one square; only chess can show that")
    if size > MAX_FEN_SIZE:
        raise LimitError(f"{name} is mostly empty ranks; use the chess format")
    columns_in = defaultdict(list)
    for row, column in queens:
        columns_in[row].append(column)
    # The numbers of empty squares before, between and after the queens of each row.
    gaps = ([b - a - 1 for a, b in pairwise([-1, *columns_in[row], size])] for row in range(size))
    if cell == Cell.RANK:
        return ("Q".join(str(gap or "") for gap in rank) for rank in gaps)
    return ("Q ".join(". " * gap for gap in rank)[:-1] for rank in gaps)
