"""Turning any value that a user gives as boards into the few types that writers take."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from queenkit.board import Board, Rows
from queenkit.errors import InputError, quoted
from queenkit.placement import Placement
from queenkit.stream import Block, BoardStream, Piece, pieces

Boards = Iterable[int] | Placement | Iterable[Iterable[int] | Placement]


def as_pieces(boards: Boards) -> tuple[Iterator[Piece | Rows], bool]:
    """The boards, lazily, and whether they were given as one board and not as a collection."""
    if isinstance(boards, Rows | Placement):
        return iter([_piece(boards)]), True
    if isinstance(boards, BoardStream):
        return pieces(boards), False
    if isinstance(boards, str | bytes | dict) or not isinstance(boards, Iterable):
        raise InputError(f"expected a board or a list of boards, not {quoted(boards)}")
    if hasattr(boards, "__array__"):
        return _array_pieces(boards)
    items: Iterator[Any] = iter(boards)
    for first in items:
        if not isinstance(first, Iterable | Placement):
            # A set is passed on unchanged, so that it is refused: its columns have no order.
            columns: Any = boards if isinstance(boards, set | frozenset) else chain([first], items)
            return iter([Board(columns)]), True
        return map(_piece, chain([first], items)), False
    return iter(()), False


def as_rows(placement: Placement) -> Board | None:
    """The placement as a board, if it has exactly one queen in each row."""
    queens = sorted(placement.queens)
    if len(queens) == placement.size and all(row == i for i, (row, _) in enumerate(queens)):
        return Board(column for _, column in queens)
    return None


def _piece(board: Any) -> Piece | Rows:
    if isinstance(board, Placement):
        return as_rows(board) or board
    return board if isinstance(board, Rows | Block) else Board(board)


def _array_pieces(boards: Any) -> tuple[Iterator[Piece | Rows], bool]:
    import numpy

    array = numpy.asarray(boards)
    if array.ndim != 2:
        return iter([Board(array)]), True
    if array.size and array.dtype.kind in "iu" and -(2**31) <= array.min() <= array.max() < 2**31:
        columns = numpy.require(array, numpy.int32, ["C", "A"]).reshape(-1)
        return iter([Block(array.shape[1], columns.data.cast("B").cast("i"))]), False
    return map(Board, array), False
