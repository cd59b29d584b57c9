"""Queens that come and go, and which of them attack a square."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from queenkit.checker import lines_through
from queenkit.problem import Problem
from queenkit.squares import Square


class Position:
    def __init__(self, problem: Problem, queens: Iterable[Square]) -> None:
        on_line: defaultdict[object, list[Square]] = defaultdict(list)
        size, toroidal = problem.size, problem.toroidal
        self.queens: set[Square] = set()
        self._lines = cache(
            lambda at: [on_line[each] for each in lines_through(at, size, toroidal)]
        )
        for queen in queens:
            self.put(queen)

    def put(self, queen: Square) -> None:
        self.queens.add(queen)
        for line in self._lines(queen):
            line.append(queen)

    def lift(self, queen: Square) -> None:
        self.queens.remove(queen)
        for line in self._lines(queen):
            line.remove(queen)

    def attackers(self, square: Square) -> list[Square]:
        return [queen for line in self._lines(square) for queen in line if queen != square]
