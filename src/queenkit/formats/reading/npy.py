"""Reads NumPy's .npy files: a board, a board a row, (row, column) pairs, or 0/1 matrices."""

import math
import warnings
from collections.abc import Iterator
from tokenize import TokenError
from typing import Any

import numpy
from numpy.lib.format import read_array_header_1_0, read_array_header_2_0, read_magic
from numpy.typing import NDArray

from queenkit.errors import InputError
from queenkit.formats.reading.boards import Boards
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import Find, Located
from queenkit.formats.sources import Bytes
from queenkit.machine import require_memory

_STEP = 1 << 17
_SAMPLE = 16  # So many rows show the base, and the rest go as a block.


def read_npy(file: Bytes, context: Context) -> Iterator[Located]:
    """Arrays saved one after another are all read. A board's place stands for its line."""
    place, boards = 1, None
    while file.peek(1):
        for matrix, may_be_one in _matrices(file, context.name):
            one = _one_board(matrix) if may_be_one and not context.lists_only else None
            finds = [one] if one else [Find(0, 0, "npy", row.data) for row in matrix[:_SAMPLE]]
            for line, find in enumerate(finds, place):
                find.line = find.last_line = line
            boards = boards or Boards(finds, context)
            yield from map(boards.located, finds)
            context.kinds = {"npy": None}
            if not one:
                yield from boards.block(finds[0], place + _SAMPLE, 1, matrix[_SAMPLE:].ravel().data)
            place += 1 if one else len(matrix)


def _one_board(matrix: NDArray[numpy.intc]) -> Find | None:
    height, width = matrix.shape
    if height == width and 0 <= matrix.min() <= matrix.max() <= 1:
        columns, rows = (axis.tolist() for axis in reversed(numpy.nonzero(matrix)))
        return Find(0, 0, "grid", columns, rows, width, is_plausible=True)
    if width == 2:
        return Find(0, 0, "pairs", matrix[:, 1].copy().data, matrix[:, 0].copy().data)
    return None


def _matrices(file: Any, name: str) -> Iterator[tuple[NDArray[numpy.intc], bool]]:
    """Each comes with whether its shape is that of one board. Rows of boards stream."""
    try:
        with warnings.catch_warnings(action="ignore"):
            read = read_array_header_1_0 if read_magic(file) == (1, 0) else read_array_header_2_0
            shape, by_columns, dtype = read(file)
    except (ValueError, TypeError, LookupError, SyntaxError, TokenError, RecursionError):
        raise InputError(f"{name} is a NumPy file with a damaged header") from None
    if dtype.kind not in "biuf":
        raise InputError(f"{name} holds an array of {dtype.name}, not of whole numbers")
    if not 1 <= len(shape) <= 3 or min(shape) < 0:
        raise InputError(f"{name} holds an array of shape {shape}; boards take 1 to 3 dimensions")
    if not (total := math.prod(shape)):
        return
    height, width = (1, *shape)[-2:]
    may_be_one = height > 2 and width in (2, height)
    step = total if by_columns or may_be_one else max(_STEP // width, 1) * width
    for start in range(0, total, step):
        numbers = _numbers(file, min(step, total - start), dtype, name)
        numbers = numbers.reshape(shape, order="F").ravel() if by_columns else numbers
        for matrix in numbers.reshape((-1, height, width) if may_be_one else (1, -1, width)):
            yield matrix, may_be_one


def _numbers(file: Bytes, count: int, dtype: numpy.dtype[Any], name: str) -> NDArray[numpy.intc]:
    """They are read in steps, since they may fit in memory only as 32-bit numbers."""
    require_memory(4 * count, f"the array in {name}", "check it on a larger machine")
    numbers = numpy.empty(count, numpy.intc)
    for part in numpy.split(numbers, range(_STEP, count, _STEP)):
        if len(data := file.read(len(part) * dtype.itemsize)) < len(part) * dtype.itemsize:
            raise InputError(f"{name} is a NumPy file that was cut short")
        stored = numpy.frombuffer(data, dtype)
        with numpy.errstate(all="ignore"):
            part[:] = stored
            if len(changed := stored[part != stored]):
                fault = "too large" if changed[0] % 1 == 0 else "not a whole number"
                raise InputError(f"{name} holds something that is {fault}: {changed[0]}")
    return numbers
