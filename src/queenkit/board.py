"""A board: the column of each row's queen, either stored or given by a formula."""

from __future__ import annotations

import copyreg
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import total_ordering
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self, overload

from queenkit.errors import InputError, quoted
from queenkit.machine import require_memory
from queenkit.notebook import svg_of
from queenkit.pickles import public
from queenkit.squares import Square

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

CHUNK_ROWS = 1 << 16
_HASHED_ROWS = 4096


class Formula(Protocol):
    """Columns that are computed on demand. Equal formulas give equal columns."""

    def __len__(self) -> int: ...

    def __getitem__(self, row: int, /) -> int: ...

    def fill(self, out: memoryview, first_row: int) -> None: ...


def column_code(size: int) -> Literal["i", "q"]:
    """The `array` type of a board's columns: int32 while the size fits, else int64."""
    return "i" if size < 2**31 else "q"


@public
@total_ordering
class Rows(Sequence[int]):
    """The columns of some rows of a board. Slicing copies nothing."""

    __slots__ = ("_rows", "_source")
    _source: memoryview | Formula
    _rows: range
    boards = 1

    @property
    def size(self) -> int:
        """The number of rows."""
        return len(self._rows)

    queen_count = size

    @property
    def whole_size(self) -> int:
        """The size of the board that these rows belong to."""
        return len(self._source)

    def singles(self) -> Iterator[Self]:
        yield self

    def chunks(self, length: int = CHUNK_ROWS) -> Iterator[memoryview]:
        """The columns as contiguous int32 or int64 buffers. Each is valid until the next."""
        source = self._source
        parts = (self._rows[start : start + length] for start in range(0, len(self), length))
        if isinstance(source, memoryview):
            for part in parts:
                view = _stored_rows(source, part)
                yield view if view.c_contiguous else memoryview(array(view.format, view.tobytes()))
        else:
            buffer = memoryview(array(column_code(len(source)), [0]) * min(length, len(self)))
            for part in parts:
                _fill(source, part, buffer[: len(part)])
                yield buffer[: len(part)]

    def squares(self) -> Iterator[Square]:
        """The queens as (row, column) pairs. A slice keeps the row numbers of its board."""
        return zip(self._rows, self, strict=True)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> Rows: ...
    def __getitem__(self, index: int | slice) -> int | Rows:
        if isinstance(index, slice):
            return _rows_of(self._source, self._rows[index])
        try:
            return self._source[self._rows[index]]
        except IndexError:
            raise IndexError(f"row {index} is out of range for {len(self)} rows") from None

    def __iter__(self) -> Iterator[int]:
        if isinstance(self._source, memoryview) and len(self) <= CHUNK_ROWS:
            return iter(_stored_rows(self._source, self._rows).tolist())
        return (column for chunk in self.chunks() for column in chunk.tolist())

    def tolist(self) -> list[int]:
        if isinstance(self._source, memoryview):
            return _stored_rows(self._source, self._rows).tolist()
        return list(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rows | tuple | list):
            return NotImplemented
        if len(self) != len(other):
            return False
        if not isinstance(other, Rows):
            return all(ours == theirs for ours, theirs in zip(self, other, strict=True))
        formulas = not isinstance(self._source, memoryview)
        if formulas and self._rows == other._rows and self._source == other._source:
            return True
        return all(a == b for a, b in zip(self.chunks(), other.chunks(), strict=True))

    def __lt__(self, other: Rows) -> bool:
        if not isinstance(other, Rows):
            return NotImplemented
        differing = (a < b for a, b in zip(self, other, strict=False) if a != b)
        # Equal formulas may be far too long to walk.
        return self != other and next(differing, len(self) < len(other))

    def __hash__(self) -> int:
        return hash(tuple(self[:_HASHED_ROWS]))

    def __repr__(self) -> str:
        name = type(self).__name__
        if len(self) <= 64:
            return f"{name}({list(self)})"
        head, tail = (", ".join(map(str, part)) for part in (self[:4], self[-3:]))
        return f"<{name} of {len(self):,} rows: {head}, ..., {tail}>"

    def __reduce__(self) -> tuple[Any, ...]:
        source = self._source
        if isinstance(source, memoryview):
            kept = array(source.format, _stored_rows(source, self._rows).tobytes())
            if isinstance(self, Board):
                return Board, (kept,)
            source = _Excerpt(len(source), self._rows, kept)
        state = _rows_of(source, self._rows).__getstate__()
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        if isinstance(self._source, memoryview):
            return numpy.array(_stored_rows(self._source, self._rows), dtype=dtype, copy=copy)
        if copy is False:
            raise ValueError("a pattern board is a formula, so its array is always a new one")
        column_type = numpy.dtype(column_code(len(self._source)))
        require_memory(
            len(self) * column_type.itemsize,
            f"an array of {len(self):,} rows",
            "take a slice of the board",
        )
        columns = numpy.empty(len(self), column_type)
        step = CHUNK_ROWS << 8  # Short enough for Ctrl-C to be seen between two fills.
        for start in range(0, len(self), step):
            _fill(self._source, self._rows[start : start + step], columns.data[start:][:step])
        return columns if dtype is None else columns.astype(dtype, copy=False)


@public
class Board(Rows):
    """An immutable sequence of columns: entry i is the column of the queen in row i, from 0.

    A Board need not be a solution; `verify` tells. It equals a list or tuple of the same columns.
    """

    __slots__ = ()

    def __init__(self, columns: Iterable[int]) -> None:
        self._source = columns._source if isinstance(columns, Board) else _store(columns)
        self._rows = range(len(self._source))

    _repr_svg_ = svg_of


class _Excerpt:
    """Some rows of a stored board, so that a pickle of a slice need not hold all of them."""

    def __init__(self, size: int, rows: range, columns: array[int]) -> None:
        self.size, self.rows, self.columns = size, rows, columns

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, row: int) -> int:
        return self.columns[self.rows.index(row)]

    def fill(self, out: memoryview, first_row: int) -> None:
        for position in range(len(out)):
            out[position] = self[first_row + position]


def _rows_of(source: memoryview | Formula, rows: range) -> Rows:
    part = Rows()
    part._source, part._rows = source, rows
    return part


def board_of(source: array[int] | memoryview | Formula) -> Board:
    """A board over a formula, or over int32 or int64 columns that nobody will change. No copy."""
    board = Board.__new__(Board)
    if isinstance(source, (array, memoryview)):
        source = memoryview(source).toreadonly()
    board._source, board._rows = source, range(len(source))
    return board


def row_numbers(rows: Rows) -> range:
    """Which rows of their board these are."""
    return rows._rows


def _stored_rows(source: memoryview, rows: range) -> memoryview:
    if not rows:
        return source[:0]
    return source[rows.start : rows.stop if rows.stop >= 0 else None : rows.step]


def _fill(formula: Formula, rows: range, out: memoryview) -> None:
    if rows.step == 1:
        formula.fill(out, rows.start)
    else:
        for position, row in enumerate(rows):
            out[position] = formula[row]


def _store(columns: Iterable[int]) -> memoryview:
    try:
        stored = _from_array(columns) if hasattr(columns, "__array__") else _from_values(columns)
    except (TypeError, OverflowError):
        raise InputError(
            f"a board is a sequence of 64-bit whole numbers, one a row, not {quoted(columns)}"
        ) from None
    if not stored:
        raise InputError("a board needs at least one row")
    return stored.toreadonly()


def _from_values(columns: Iterable[int]) -> memoryview:
    if isinstance(columns, str | bytes | bytearray | dict | set | frozenset):
        raise TypeError
    values = columns if isinstance(columns, list | array) else list(columns)
    try:
        return memoryview(array(column_code(len(values)), values))
    except OverflowError:
        return memoryview(array("q", values))


def _from_array(columns: Iterable[int]) -> memoryview:
    import numpy

    values = numpy.asarray(columns)
    if values.ndim != 1 or values.dtype.kind not in "iuO":
        raise TypeError
    if (
        values.dtype.kind != "O"
        and len(values)
        and -(2**31) <= values.min() <= values.max() < 2**31
    ):
        code = column_code(len(values))
        return values.astype(code).data.cast("B").cast(code)
    return _from_values(values.tolist())
