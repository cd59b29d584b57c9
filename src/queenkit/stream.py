"""Many boards, one after another, packed so that bulk users never touch a single board."""

from __future__ import annotations

import threading
from array import array
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from queenkit.board import Board, board_of
from queenkit.errors import InputError, UnfinishedError, whole_number
from queenkit.notebook import html_of
from queenkit.placement import Placement
from queenkit.work import CancelledError, Monitor

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import TypeVar

    Single = TypeVar("Single", bound=Board | Placement, default=Board, covariant=True)

_CLOSE_SECONDS = 3


class Block(NamedTuple):
    """Boards of one size, end to end in a flat int32 buffer that nobody will change."""

    size: int
    columns: memoryview

    @property
    def boards(self) -> int:
        return len(self.columns) // self.size

    @property
    def whole_size(self) -> int:
        return self.size

    def board(self, position: int) -> Board:
        # A copy, so that keeping one board does not keep the whole block alive.
        start = position * self.size
        return board_of(memoryview(self.columns[start : start + self.size].tobytes()).cast("i"))

    def part(self, start: int, stop: int) -> Block:
        return Block(self.size, self.columns[start * self.size : stop * self.size])

    def singles(self) -> Iterator[Board]:
        return map(self.board, range(self.boards))

    def chunks(self) -> Iterator[memoryview]:
        yield self.columns

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        return numpy.array(self.columns, dtype=dtype, copy=copy).reshape(-1, self.size)


Piece = Board | Block | Placement
"""One board or many. Each has a `size`, a number of `boards`, and `singles()` to give them one by
one. All but a Block have `squares()` and a `queen_count`. All but a Placement have `chunks()` and a
`whole_size`, and are arrays to NumPy. Rows, a slice of a board, has all that a Board has.
"""


def as_block(piece: Board | Block) -> Block:
    """For a kernel that takes blocks. The columns must fit in int32."""
    if isinstance(piece, Block):
        return piece
    [columns] = piece.chunks(piece.size)
    return Block(piece.size, columns if columns.format == "i" else memoryview(array("i", columns)))


class BoardStream(Iterator["Single"]):
    """A lazy iterator of boards that can also hand them over as NumPy arrays."""

    def __init__(self, pieces: Iterable[Single | Block], monitor: Monitor | None = None) -> None:
        self._pieces, self._monitor = iter(pieces), monitor or Monitor()
        self._running = threading.Lock()  # A generator cannot be closed while a thread runs it.
        self._block, self._position = Block(1, memoryview(b"")), 0
        self._boards_taken = 0
        # For `boards_ahead`.
        self._early: deque[Single | Block | Exception] = deque()
        self._twin: Callable[[float], BoardStream] | None = None

    def __next__(self) -> Single:
        while self._position >= self._block.boards or self._monitor.is_cancelled:
            piece = self._next_piece()
            if not isinstance(piece, Block):
                return piece
            self._block, self._position = piece, 0
        self._position += 1
        return self._block.board(self._position - 1)  # type: ignore[return-value]

    def _next_piece(self) -> Single | Block:
        with self._running, suppress(CancelledError):
            if not self._monitor.is_cancelled:
                piece = self._early.popleft() if self._early else next(self._pieces)
                if isinstance(piece, Exception):
                    raise piece
                if not self._monitor.is_cancelled:
                    self._boards_taken += piece.boards
                    return piece
        self.close()
        raise StopIteration

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def batches(self, boards: int = 65536) -> Iterator[NDArray[Any]]:
        """The remaining boards as 2-D arrays, one board a row, at most `boards` in each."""
        return _batches(pieces(self), whole_number("boards", boards, 1))

    def close(self) -> None:
        """Stop early, and free the threads or the connection behind the stream.

        Any thread may call it. For a thread that is waiting for a board, the stream then ends.
        """
        self._position, self._monitor.is_cancelled = self._block.boards, True
        # A thread that is still running the pieces after this long closes them when it is done.
        if self._running.acquire(timeout=_CLOSE_SECONDS):
            try:
                getattr(self._pieces, "close", lambda: None)()
            finally:
                self._running.release()

    _repr_html_ = html_of


def pieces(boards: Iterable[Single | Block]) -> Generator[Single | Block, None, None]:
    """What is left of the boards, in blocks where they come in blocks."""
    if isinstance(boards, BoardStream):
        rest = boards._block.part(boards._position, boards._block.boards)
        boards._position = boards._block.boards
        if rest.boards:
            yield rest
        boards = iter(boards._next_piece, None)
    yield from boards


def limited(source: Iterable[Board | Block], limit: int) -> Iterator[Board | Block]:
    """The first `limit` boards. Nothing is asked of the source after them, and it is closed."""
    remaining = pieces(source)
    try:
        while limit > 0 and (piece := next(remaining, None)) is not None:
            yield piece.part(0, limit) if isinstance(piece, Block) else piece
            limit -= piece.boards
    finally:
        (source if isinstance(source, BoardStream) else remaining).close()


def with_twin(stream: BoardStream, twin: Callable[[float], BoardStream]) -> BoardStream:
    """For work whose next board may be hours away: `twin(seconds)` starts it again."""
    stream._twin = twin
    return stream


def boards_ahead(stream: BoardStream, seconds: float) -> Generator[Board, None, None]:
    """The boards that the stream will give next, without taking them from it.

    It raises UnfinishedError after `seconds`, and where the stream itself will fail. They are
    fetched early and kept, unless the stream has a twin. Neither way could serve alone: a pipe
    cannot be read twice, and a query that is too slow can be stopped but not paused.
    """
    if stream._monitor.is_cancelled:
        return
    yield from stream._block.part(stream._position, stream._block.boards).singles()
    if stream._twin:
        with stream._twin(seconds) as twin:
            yield from islice(twin, stream._boards_taken, None)
        return
    monitor, shown = Monitor(seconds), 0
    while True:
        monitor.check()
        with stream._running:
            if shown == len(stream._early):
                try:
                    stream._early.append(next(stream._pieces))
                except Exception as error:  # It is raised when the stream's reader gets there.
                    stream._early.append(error)
            piece = stream._early[shown]
        if isinstance(piece, StopIteration):
            return
        if isinstance(piece, Exception):
            raise UnfinishedError("the stream fails here") from piece
        yield from piece.singles()
        shown += 1


def _batches(source: Iterable[Piece], boards: int) -> Iterator[NDArray[Any]]:
    import numpy

    for _, of_one_size in groupby(source, lambda piece: piece.size):
        held: list[NDArray[Any]] = []
        room = boards
        for piece in of_one_size:
            if isinstance(piece, Placement):
                raise InputError(
                    "a board does not have one queen in each row, so no array can hold it"
                )
            rest = numpy.atleast_2d(piece)
            while len(rest) >= room:
                yield numpy.concatenate([*held, rest[:room]])
                held, rest, room = [], rest[room:], boards
            if len(rest):
                held.append(rest)
                room -= len(rest)
        if held:
            yield numpy.concatenate(held)
