"""Counting by colour halves in its simplest form, to be read before the fast one.

It takes a second at size 10. The tests hold the kernels against it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

Lines = tuple[int, ...]


def count_plain_board(size: int) -> int:
    """For every way to share out the rows and columns, black's count times white's."""
    total = 0
    for queens in range(size + 1):
        for black_rows, white_rows in _ways_to_share(size, queens):
            for black_columns, white_columns in _ways_to_share(size, queens):
                if black := count_shifted(black_rows, black_columns, 0):
                    total += black * count_shifted(white_rows, white_columns, 1)
    return total


def count_shifted(rows: Lines, columns: Lines, colour: int) -> int:
    """Moving the queens to the top left changes no attack, and each step swaps the colours."""
    top, left = min(rows, default=0), min(columns, default=0)
    return count_colour(
        tuple(row - top for row in rows),
        tuple(column - left for column in columns),
        (colour + top + left) % 2,
    )


@cache
def count_colour(rows: Lines, columns: Lines, colour: int) -> int:
    """The ways to put a queen in each of the rows and columns, on squares of one colour."""
    return sum(1 for _ in placements(rows, columns, colour))


def placements(rows: Sequence[int], columns: Sequence[int], colour: int) -> Iterator[Lines]:
    """Each as the columns of its queens, row by row."""
    if not rows:
        yield ()
        return
    *earlier_rows, row = rows
    for earlier in placements(earlier_rows, columns, colour):
        queens = list(zip(earlier_rows, earlier, strict=True))
        for column in columns:
            if (row + column) % 2 == colour and all(
                abs(column - c) not in (0, abs(row - r)) for r, c in queens
            ):
                yield (*earlier, column)


def _ways_to_share(size: int, taken: int) -> Iterator[tuple[Lines, Lines]]:
    """Black takes as many even lines as odd ones, or on an odd board one more."""
    for own in combinations(range(size), taken):
        if sum(-1 if line % 2 else 1 for line in own) == size % 2:
            yield own, tuple(line for line in range(size) if line not in own)
