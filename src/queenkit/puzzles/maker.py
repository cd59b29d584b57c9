"""Making puzzles of one sort: with exactly one solution, or as hard blocked instances."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, product
from operator import and_, or_
from random import Random

from queenkit.board import Board
from queenkit.engines.exact.search import shuffled
from queenkit.engines.solving import find_solution
from queenkit.problem import Problem, extended
from queenkit.puzzle import Puzzle
from queenkit.puzzles.solver import Solver, Squares
from queenkit.squares import Square
from queenkit.work import Monitor

LEAST_IN_LINE = 4  # Blocking leaves each row and column this many squares, or it would be trivial.

Answer = tuple[int, ...]


@dataclass
class Maker:
    """Its puzzles add clues to `base`: queens, or blocked squares. `clues` is how many, if fixed.

    `around` and `hard_instance` each make one random attempt: such a puzzle, or None.
    """

    base: Problem
    kind: str
    clues: int | None
    difficulty: str | None
    one_solution: bool
    random: Random
    threads: int
    monitor: Monitor

    def __post_init__(self) -> None:
        self._solver = Solver(self.base)

    def around(self, answer: Answer) -> Puzzle | None:
        """Start from every clue to the answer, and take back each that is not needed."""
        kept = self._all_clues(answer)
        # One pass is enough: a clue that is needed now is needed all the more among fewer.
        for clue in shuffled(kept, self.random):
            if len(kept) == self.clues:
                break
            self.monitor.check()
            kept.remove(clue)
            if self._is_needed(clue, kept):
                kept.append(clue)
        return self._puzzle(kept, answer) if self.clues in (None, len(kept)) else None

    def census(self, answer: Answer, answers_with: dict[Square, int]) -> Iterator[Puzzle | None]:
        """Every completion puzzle of the answer, in random order; None for another difficulty.

        Random attempts can never tell that no puzzle is left, and they find the last few very
        slowly. This tries each set of queens instead, against the `index` of all the solutions.
        """
        self.monitor.check()
        queens = self._all_clues(answer)
        every_answer = reduce(or_, answers_with.values())

        def suffice(chosen: Squares) -> bool:
            left = reduce(and_, map(answers_with.__getitem__, chosen), every_answer)
            return left.bit_count() == 1 and not self._is_too_hard(chosen)

        found: list[Squares] = []
        if self.clues is not None:
            found += filter(suffice, combinations(queens, self.clues))
        else:
            # A set has no queen to spare only if every set with one queen fewer falls short.
            short: set[Squares] = set()
            for size in range(len(queens) + 1):
                for chosen in combinations(queens, size):
                    if not size or short.issuperset(combinations(chosen, size - 1)):
                        (found.append if suffice(chosen) else short.add)(chosen)
        return (self._puzzle(chosen, answer) for chosen in shuffled(found, self.random))

    def hard_instance(self) -> Puzzle | None:
        """Block random squares. None if the lines run short of squares before there are enough."""
        size = self.base.size
        in_row, in_column = [size] * size, [size] * size
        blocked: list[Square] = []
        squares = list(range(size * size))
        while len(blocked) != self.clues:
            if not squares:
                return None
            self.monitor.check()
            drawn = int(self.random.random() * len(squares))
            squares[drawn], squares[-1] = squares[-1], squares[drawn]
            row, column = divmod(squares.pop(), size)
            if min(in_row[row], in_column[column]) > LEAST_IN_LINE:
                blocked.append((row, column))
                in_row[row] -= 1
                in_column[column] -= 1
        problem = Problem(size, blocked=blocked)
        answer = self._search(problem)
        return Puzzle(problem, answer, answer is not None, self._solver.difficulty((), blocked))

    def _all_clues(self, answer: Answer) -> list[Square]:
        queens = set(enumerate(answer))
        if self.kind == "completion":
            return sorted(queens - self.base.queens)
        squares = product(range(len(answer)), range(len(answer)))
        return [square for square in squares if square not in queens and self.base.allows(*square)]

    def _queens_and_blocked(
        self, clues: Squares, opposite: Squares = ()
    ) -> tuple[Squares, Squares]:
        """The opposite of a given queen is a blocked square, and the other way round."""
        return (clues, opposite) if self.kind == "completion" else (opposite, clues)

    def _is_needed(self, clue: Square, others: Squares) -> bool:
        # The rules cross out no square of any solution, so what they solve has only one.
        if self.difficulty not in (None, "expert"):
            return self._is_too_hard(others)
        # With the clue there is one solution, so a second one would have to go against it.
        queens, blocked = self._queens_and_blocked(others, [clue])
        if (found := self._solver.has_solution(queens, blocked)) is not None:
            return found
        return bool(self._search(extended(self.base, queens=queens, blocked=blocked)))

    def _is_too_hard(self, clues: Squares) -> bool:
        if self.difficulty is None or self.difficulty == "expert":
            return False
        queens, blocked = self._queens_and_blocked(clues)
        return self._solver.difficulty(queens, blocked, self.difficulty) in (None, "expert")

    def _puzzle(self, clues: Squares, answer: Answer) -> Puzzle | None:
        """The puzzle of clues that leave one solution, if it has the requested difficulty."""
        queens, blocked = self._queens_and_blocked(clues)
        difficulty = self._solver.difficulty(queens, blocked)
        if self.difficulty not in (None, difficulty):
            return None
        problem = extended(self.base, queens=queens, blocked=blocked)
        return Puzzle(problem, Board(answer), True, difficulty)

    def _search(self, problem: Problem) -> Board | None:
        return find_solution(problem, self.threads, self.monitor, method="search")


def index(answers: list[Answer]) -> dict[Square, int]:
    """For each square, one bit for each answer that has a queen on it."""
    answers_with: defaultdict[Square, int] = defaultdict(int)
    for number, answer in enumerate(answers):
        for queen in enumerate(answer):
            answers_with[queen] |= 1 << number
    return answers_with
