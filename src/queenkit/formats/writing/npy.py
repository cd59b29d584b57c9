"""NumPy's .npy format, streamed: one board is a vector, and many are the rows of a matrix."""

import io
import shutil
import tempfile
from collections.abc import Iterable
from typing import BinaryIO

import numpy
from numpy.lib.format import write_array_header_1_0

from queenkit.board import Rows, column_code
from queenkit.errors import InputError
from queenkit.formats.files import takes_bytes
from queenkit.formats.writing.writer import Writer
from queenkit.stream import Piece


class NpyWriter(Writer):
    _width, _type = 0, numpy.dtype("i")  # The first board decides both.

    def write_all(self, pieces: Iterable[Piece | Rows]) -> None:
        if not takes_bytes(out := self.out):
            raise InputError("the npy format is binary; give a path, or a file opened with 'wb'")
        if self.is_single:
            super().write_all(pieces)
        elif _can_rewrite(out):
            self._write_matrix(pieces)
        else:  # The header holds the number of boards, and a pipe cannot be rewound to write it.
            with tempfile.TemporaryFile() as self.out:
                self._write_matrix(pieces)
                self.out.seek(0)
                shutil.copyfileobj(self.out, out)

    def write_columns(self, columns: memoryview, size: int, rows: range, done: int) -> None:
        if not self._width:
            self._width = len(rows)
            self._type = numpy.dtype(columns.format if self.is_single else column_code(size))
            if self.is_single:
                self._write_header(self._width)
        if len(rows) != self._width:
            raise InputError(
                f"board {self.boards + 1} has {len(rows):,} rows and board 1 has {self._width:,}, "
                "but the npy format holds one size; use the line format"
            )
        numbers = numpy.asarray(columns)
        if self.base or numbers.dtype != self._type:
            limits = numpy.iinfo(self._type)
            if numbers.min() < limits.min or int(numbers.max()) + self.base > limits.max:
                raise InputError(
                    f"a column does not fit an array of {self._type}; use the line format"
                )
            numbers = numbers.astype(self._type) + self.base
        self.out.write(numbers.data.cast("B"))

    def least_bytes(self, size: int, rows: int) -> int:
        return rows * numpy.dtype(column_code(size)).itemsize

    def _write_matrix(self, pieces: Iterable[Piece | Rows]) -> None:
        start = self.out.tell()
        self._write_header(0, 0)
        super().write_all(pieces)
        end = self.out.tell()
        self.out.seek(start)
        self._write_header(self.boards, self._width)
        self.out.seek(end)

    def _write_header(self, *shape: int) -> None:
        """Padding makes it 128 bytes for any shape, so it can be written again in place."""
        header = {"descr": self._type.str, "fortran_order": False, "shape": shape}
        write_array_header_1_0(self.out, header)


def _can_rewrite(out: BinaryIO) -> bool:
    if not (isinstance(out, io.BufferedWriter) and isinstance(out.raw, io.FileIO)):
        return False
    # A descriptor that came from elsewhere, such as the shell's >>, may append whatever its mode.
    is_opened_by_name = out.raw.closefd and not isinstance(out.name, int)
    return is_opened_by_name and "a" not in out.mode and out.seekable()
