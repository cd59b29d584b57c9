"""Queens anywhere on a board: an answer too wrong to be written as one column a row."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from queenkit.errors import InputError, quoted, whole_number
from queenkit.notebook import svg_of
from queenkit.pickles import public
from queenkit.squares import Square, as_pair


# This is not a NamedTuple, since its len() would be 2, and could be taken for the number of queens.
@public
@dataclass(frozen=True)
class Placement:
    """Any number of queens as (row, column) pairs from 0. A row may hold several, or none."""

    size: int
    queens: tuple[Square, ...]
    boards = 1

    def __post_init__(self) -> None:
        size = whole_number("the board size", self.size, 1)
        try:
            vars(self).update(size=size, queens=tuple(map(as_pair, self.queens)))
        except (TypeError, ValueError):
            raise InputError(
                f"a placement's queens are (row, column) pairs of whole numbers, "
                f"not {quoted(self.queens)}"
            ) from None

    @property
    def queen_count(self) -> int:
        return len(self.queens)

    def singles(self) -> Iterator[Self]:
        yield self

    def squares(self) -> Iterator[Square]:
        return iter(self.queens)

    _repr_svg_ = svg_of
