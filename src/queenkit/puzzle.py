"""A problem together with what is known of its answer."""

from dataclasses import dataclass, field

from queenkit.board import Board
from queenkit.notebook import svg_of
from queenkit.pickles import public
from queenkit.problem import Problem

DIFFICULTIES = ("easy", "medium", "hard", "expert")


# Not a tuple, which could never gain a field without breaking those who unpack it.
@public
@dataclass(frozen=True, repr=False)
class Puzzle:
    """`answer` is a solution, if one is recorded. `solvable` is None where nobody has said.

    `difficulty` is "easy", "medium", "hard" or "expert", if the puzzle has been graded. It follows
    from the problem, so comparisons leave it out. Showing a puzzle does not show its answer.
    """

    problem: Problem
    answer: Board | None = None
    solvable: bool | None = None
    difficulty: str | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        answer = "None" if self.answer is None else "<hidden>"
        return (
            f"Puzzle(problem={self.problem!r}, answer={answer}, solvable={self.solvable!r}, "
            f"difficulty={self.difficulty!r})"
        )

    _repr_svg_ = svg_of
