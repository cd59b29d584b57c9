"""Solving as a person would, always by the simplest rule that applies.

The rules are in native/puzzles/rules.hpp, since the generator runs them millions of times.
"""

from collections.abc import Sequence
from typing import NamedTuple

from queenkit._native import puzzles as native
from queenkit.problem import Problem, free_rows
from queenkit.squares import Square

MAX_SIZE = 1000
MAX_FREE_ROWS = 64

DIFFICULTY_OF_RULE = {
    "single": "easy",
    "wipeout": "medium",
    "subset": "medium",
    "trial": "hard",
    "guess": "expert",
}
RULES = tuple(DIFFICULTY_OF_RULE)

_HARDEST_RULE_OF = {DIFFICULTY_OF_RULE[rule]: number for number, rule in enumerate(RULES)}
_MOST_GUESSES = 2000  # A longer search is quicker in the exact engine, which can also be stopped.

Squares = Sequence[Square]
Line = tuple[bool, int]
"""Whether it is a column or a row, and its number."""


class Deduction(NamedTuple):
    """What a rule found, as rules.hpp lays it out."""

    rule_number: int
    lines: list[Line]
    squares: list[Square]
    targets: list[Square]

    @property
    def rule(self) -> str | None:
        """None where a line has no square left."""
        return RULES[self.rule_number] if self.rule_number >= 0 else None

    def reason(self, size: int) -> tuple[Square, ...]:
        """The squares to look at: those that were found, and a line that is used up."""
        squares = set(self.squares)
        if self.rule in ("single", "trial"):
            is_column, number = self.lines[-1]
            squares |= {(along, number) if is_column else (number, along) for along in range(size)}
        return tuple(sorted(squares.difference(self.targets)))


class Solver:
    """The rules, for one problem. Each question may add queens and blocked squares to it."""

    def __init__(self, problem: Problem) -> None:
        rows = range(problem.size)
        excluded = [(row, row - line) for line in problem.excluded_diagonals for row in rows]
        excluded += [(row, line - row) for line in problem.excluded_antidiagonals for row in rows]
        closed = [*problem.blocked, *(square for square in excluded if square[1] in rows)]
        self._native = native.Solver(problem.size, problem.toroidal, closed)
        self._given = sorted(problem.queens)
        self._fewest_queens = free_rows(problem) - MAX_FREE_ROWS  # That bring it within reach.

    def next_deduction(self, queens: Squares, blocked: Squares) -> Deduction | None:
        """None if the board is full, or if its queens break the rules of the game already."""
        found = self._native.next_deduction([*self._given, *queens], blocked)
        return Deduction(*found) if found else None

    def dead_end(self) -> Deduction | None:
        """How a few forced queens leave a line without a square, if they do."""
        found = self._native.dead_end(self._given)
        return Deduction(*found) if found else None

    def difficulty(self, queens: Squares, blocked: Squares, at_most: str = "expert") -> str | None:
        """None if too many rows are free. Anything harder than `at_most` counts as "expert"."""
        if len(queens) < self._fewest_queens:
            return None
        hardest = _HARDEST_RULE_OF[at_most]
        needed = self._native.hardest_rule([*self._given, *queens], blocked, hardest)
        return DIFFICULTY_OF_RULE[RULES[needed]]

    def has_solution(self, queens: Squares, blocked: Squares) -> bool | None:
        """None if too many rows are free, or a short search does not tell."""
        if len(queens) < self._fewest_queens:
            return None
        return self._native.has_solution([*self._given, *queens], blocked, _MOST_GUESSES)
