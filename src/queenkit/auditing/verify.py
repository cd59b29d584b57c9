"""Check one board."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any

from queenkit.board import Board, Rows, board_of
from queenkit.checker import Verdict, check
from queenkit.checker.verdict import with_base_hint
from queenkit.errors import InputError, true_or_false
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.placement import Placement
from queenkit.work import Progress

if TYPE_CHECKING:
    from numpy.typing import NDArray

_OTHER_FORMS = (
    "For a grid or text, use qk.read(io.StringIO(text)); "
    "for (row, column) pairs, qk.Placement(size, pairs)."
)


def verify(
    board: Iterable[int] | Placement,
    problem: ProblemLike | None = None,
    *,
    toroidal: bool = False,
    progress: Progress | None = None,
) -> Verdict:
    """Whether the board is a solution. The verdict is truthy, or it says what is wrong.

    The board is a Board, a list or a NumPy array of columns from 0, or a Placement. With a
    `problem` or a puzzle, the board must also have its size, keep its given queens and avoid its
    blocked squares and excluded lines. On a `toroidal` board, diagonals wrap around the edges.
    """
    problem = None if problem is None else as_problem(problem)
    toroidal = true_or_false("toroidal", toroidal)
    if isinstance(board, Board | Placement):
        return check(board, problem, toroidal, progress)
    try:
        columns = _as_board(board)
    except InputError as error:
        if _is_another_form(board):
            raise InputError(f"{error}\n{_OTHER_FORMS}") from None
        raise
    return with_base_hint(check(columns, problem, toroidal, progress))


def _is_another_form(board: object) -> bool:
    """Whether it could be text, a grid or pairs."""
    if hasattr(board, "ndim"):
        return bool(board.ndim > 1)
    first = next(iter(board), None) if isinstance(board, Collection) else None
    return isinstance(board, dict) or isinstance(first, Iterable)


def _as_board(columns: Iterable[int]) -> Board:
    """A view of an array, which is only needed for the length of the check; else a copy."""
    if isinstance(columns, Rows) or not hasattr(columns, "__array__"):
        return Board(columns)
    import numpy

    array = numpy.asarray(columns)
    if array.ndim != 1 or array.dtype.kind not in "iu" or not len(array):
        return Board(columns)
    if array.dtype in (numpy.int32, numpy.int64) and array.flags.aligned and array.flags.contiguous:
        return board_of(array.data.cast("B").cast("i" if array.itemsize == 4 else "q"))
    return board_of(_Converted(array))


class _Converted:
    """An array of any integer type, byte order or stride, read a chunk at a time."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._array = array

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, row: int) -> int:
        return int(self._array[row])

    def fill(self, out: memoryview, first_row: int) -> None:
        import numpy

        # Clipped, so that a column far off the board cannot wrap onto it in a narrower type.
        part = self._array[first_row : first_row + len(out)].astype(numpy.int64)
        numpy.asarray(out)[:] = part.clip(-1, len(self), out=part)
