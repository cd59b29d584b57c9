"""What `read` returns: the boards as a stream that also tells how they were read."""

import warnings
from collections.abc import Generator, Iterator
from itertools import chain, islice
from typing import Any, cast

from queenkit.board import Board
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import Located
from queenkit.pickles import public
from queenkit.placement import Placement
from queenkit.stream import Block, BoardStream, pieces


@public
class ReadingWarning(UserWarning):
    """A file could be read in more than one way."""


class Reading(BoardStream[Board | Placement]):
    """The boards of a file, lazily. One that has not one queen in each row is a Placement.

    The attributes tell how the file has been read so far.
    """

    def __init__(
        self, located: Generator[Located, None, None], context: Context, source: object
    ) -> None:
        self._context, self._source = context, source
        super().__init__(_with_warnings(next(located), located, context))

    @property
    def read_as(self) -> str:
        """In words, such as "lists of columns, counted from 1"."""
        return self._context.read_as

    @property
    def notes(self) -> tuple[str, ...]:
        """Each guess that the file left open, with the option that settles it."""
        return tuple(self._context.notes.values())


def one_or_many(boards: BoardStream | Reading) -> Board | Placement | BoardStream:
    """The board itself if there is just one, since that is written and shown in its own way."""
    rest = pieces(cast(BoardStream, boards))
    first = list(islice(rest, 2))
    if len(first) == 1 and not isinstance(first[0], Block):
        return first[0]
    return BoardStream(chain(first, rest))


def _with_warnings(
    first: Located, rest: Generator[Located, None, None], context: Context
) -> Iterator[Any]:
    warned = 0
    try:
        for located in chain([first], rest, [None]):
            for note in list(context.notes.values())[warned:]:
                warnings.warn(f"{context.name}: {note}", ReadingWarning, stacklevel=3)
                warned += 1
            if located:
                yield located.piece
    finally:
        rest.close()
