"""The count by orbits of triples, written to be read. The tests hold the fast form against it."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from math import gcd

from queenkit.squares import Square

Queens = tuple[Square, ...]


def subtotals(size: int) -> Iterator[tuple[Queens, int]]:
    """The least triple of each orbit, and the solutions that have it but no earlier orbit."""
    squares = list(product(range(size), range(size)))
    earlier: set[Queens] = set()
    for pair in combinations(squares[1:], 2):
        triple = ((0, 0), *pair)
        if not _is_peaceful(triple, size) or triple in earlier:
            continue
        subtotal = 0
        for solution in _solutions(triple, squares, size):
            if earlier.isdisjoint(_from_corner(t, t[0], size) for t in combinations(solution, 3)):
                images = _images(solution, size)
                if solution == min(image for image in images if set(triple) <= set(image)):
                    subtotal += size * len(images)  # Each has `size` shifts along the rows.
        yield triple, subtotal
        earlier |= _images(triple, size)


def _solutions(queens: Queens, squares: list[Square], size: int) -> Iterator[Queens]:
    """Branch on the line with the fewest open squares."""
    if len(queens) == size:
        yield tuple(sorted(queens))
        return
    filled = {line for queen in queens for line in _lines(queen, size)}
    squares = [square for square in squares if filled.isdisjoint(_lines(square, size))]
    empty = [line for line in product(range(4), range(size)) if line not in filled]
    choices = ([square for square in squares if line in _lines(square, size)] for line in empty)
    for queen in min(choices, key=len):
        yield from _solutions((*queens, queen), squares, size)


def _images(queens: Queens, size: int) -> set[Queens]:
    """Those that have a queen in the corner."""
    images = set()
    units = [unit for unit in range(size) if gcd(unit, size) == 1]
    shapes = ((1, 0, 0, 1), (0, 1, 1, 0), (1, 1, 1, -1), (1, -1, 1, 1))
    for (a, b, c, d), unit, sign in product(shapes, units, (1, -1)):
        moved = [(unit * (a * x + b * y), sign * unit * (c * x + d * y)) for x, y in queens]
        images |= {_from_corner(moved, queen, size) for queen in moved}
    return images


def _from_corner(queens: Iterable[Square], first: Square, size: int) -> Queens:
    """The queens after the translation that takes `first` to the corner."""
    return tuple(sorted(((x - first[0]) % size, (y - first[1]) % size) for x, y in queens))


def _lines(square: Square, size: int) -> list[tuple[int, int]]:
    row, column = square
    return list(enumerate((row, column, (column - row) % size, (column + row) % size)))


def _is_peaceful(queens: Queens, size: int) -> bool:
    return len({line for queen in queens for line in _lines(queen, size)}) == 4 * len(queens)
