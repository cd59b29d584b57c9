"""What all formats share: boards go out in steps, once it is clear that they can fit."""

import os
import stat
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

from queenkit.board import CHUNK_ROWS, Board, Rows, row_numbers
from queenkit.errors import InputError, LimitError
from queenkit.machine import byte_size
from queenkit.placement import Placement
from queenkit.stream import Block, Piece
from queenkit.work import Progress

MAX_WHOLE_BOARD = 10**11
MAX_GRID_SIZE = 10_000
MAX_CHESS_QUEENS = 10_000_000  # They are sorted by file, so a whole board is held at once.
_ASK_FOR_LESS = "write only some of its rows"


def require_format_holds(format: str, size: int, rows: int) -> None:
    """Refuse a format that cannot hold so many rows of a board of this size."""
    if format == "grid" and size > MAX_GRID_SIZE:
        raise LimitError(
            f"the grid format holds boards up to size {MAX_GRID_SIZE:,}, not {size:,}; "
            "use the line format, or draw the board"
        )
    if format == "chess" and rows > MAX_CHESS_QUEENS:
        raise LimitError(
            f"the chess format holds up to {MAX_CHESS_QUEENS:,} queens a board, not "
            f"{rows:,}; use the line format, or {_ASK_FOR_LESS}"
        )


class Writer(ABC):
    """`is_single` says that there is one board, and not a collection."""

    def __init__(
        self, out: BinaryIO, format: str, base: int, is_single: bool, progress: Progress | None
    ) -> None:
        self.out, self.format, self.base, self.is_single = out, format, base, is_single
        self.boards = 0
        self._progress = progress or (lambda done, total: None)

    @abstractmethod
    def write_columns(self, columns: memoryview, size: int, rows: range, done: int) -> None:
        """Write several whole boards, or else the part of one that follows `done` of its `rows`."""

    @abstractmethod
    def least_bytes(self, size: int, rows: int) -> int:
        """An underestimate for so many rows of one board, so that nothing that fits is refused."""

    def write_placement(self, placement: Placement) -> None:
        raise InputError(
            f"board {self.boards + 1} does not have one queen in each row, which the "
            f"{self.format} format needs; use grid, chess or fen"
        )

    def write_all(self, pieces: Iterable[Piece | Rows]) -> None:
        for piece in pieces:
            size = piece.size if isinstance(piece, Placement) else piece.whole_size
            require_format_holds(self.format, size, piece.size)
            step = self._step(size, piece.size)
            if isinstance(piece, Placement):
                self.write_placement(piece)
                self._count(1)
            elif isinstance(piece, Block) and size <= step:
                for start in range(0, piece.boards, step // size):
                    part = piece.part(start, start + step // size)
                    self.write_columns(part.columns, size, range(size), 0)
                    self._count(part.boards)
            else:
                for rows in piece.singles():
                    self._write_rows(rows, size, step)

    def _step(self, size: int, rows: int) -> int:
        """How many rows to write at a time. Those of a grid are long, and chess sorts a board."""
        if self.format == "grid":
            return 4 * CHUNK_ROWS // size
        return max(rows, CHUNK_ROWS) if self.format == "chess" else CHUNK_ROWS

    def _write_rows(self, rows: Rows, size: int, step: int) -> None:
        if not (length := len(rows)):
            raise InputError("the slice has no rows to write")
        if length > step:
            self._require_room(rows, self.least_bytes(size, length))
        done = 0
        for chunk in rows.chunks(step):
            self.write_columns(chunk, size, row_numbers(rows), done)
            done += len(chunk)
            self._progress(*((done, length) if self.is_single else (self.boards, None)))
        self._count(1)

    def _count(self, boards: int) -> None:
        self.boards += boards
        if not self.is_single:
            self._progress(self.boards, None)

    def _require_room(self, rows: Rows, needed: int) -> None:
        work = f"{len(rows):,} rows take about {byte_size(needed)}"
        if (free := _free_bytes(self.out)) is not None and needed > free:
            raise LimitError(f"{work} and the disk has {byte_size(free)} free; {_ASK_FOR_LESS}")
        # Nobody can tell what is at the far end of a pipe, so there is a fixed limit as well.
        if isinstance(rows, Board) and len(rows) > MAX_WHOLE_BOARD:
            raise LimitError(f"{work}, too much to write whole; {_ASK_FOR_LESS}")


def _free_bytes(file: BinaryIO) -> int | None:
    """The room left on the disk under a regular file. None for anything else, or if unknown."""
    import shutil  # It loads three compressors, which `solve 8` should not wait for.

    with suppress(OSError, AttributeError):
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            # Windows measures a folder, and not an open file.
            place = os.path.split(str(file.name))[0] if sys.platform == "win32" else file.fileno()
            if (disk := shutil.disk_usage(place)).total:
                return disk.free
    return None
