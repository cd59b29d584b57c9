"""Explain a puzzle. If someone has begun it, go on from their queens, or name a wrong one."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace

from queenkit.checker import lines_through
from queenkit.engines.solving import find_solution
from queenkit.errors import true_or_false
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.problem import Problem, extended
from queenkit.puzzles.explanation import Explanation, Step, dead_end_words, explain_problem
from queenkit.puzzles.solver import Solver
from queenkit.squares import Square, as_squares, square_name
from queenkit.work import Monitor

_LINE_NAMES = {"row": "rank", "column": "file", "diagonal": "diagonal", "antidiagonal": "diagonal"}


def explain(
    problem: ProblemLike,
    *,
    hint: bool = False,
    played: Iterable[str | Square] = (),
    timeout: float | None = None,
) -> Explanation:
    """The steps to a solution, or to a dead end, each by the simplest rule that applies.

    `played` are a player's own queens, in the order of play. The steps go on from them, or else
    the only step names one that cannot stay. A `hint` has just the first step; if the given queens
    have no solution themselves, it names one of those.

    At most 64 rows may be without a queen. Only a guess needs a search, which raises
    UnfinishedError after `timeout` seconds.
    """
    puzzle, monitor, hint = as_problem(problem), Monitor(timeout), true_or_false("hint", hint)
    moves = [
        move for move in as_squares("played", played, puzzle.size) if move not in puzzle.queens
    ]
    explanation = explain_problem(extended(puzzle, queens=moves), monitor)
    if not explanation.solvable:
        # A player's queens are suspected first. A hint may then blame the given ones, since a
        # board that was saved halfway through does not tell the two apart.
        mistake = _mistake(puzzle, moves, "queen", monitor)
        if hint and not mistake:
            bare = replace(puzzle, queens=frozenset())
            mistake = _mistake(bare, sorted(puzzle.queens), "given queen", monitor)
        if mistake:
            conclusion = "The queens so far lead to no solution."
            return replace(explanation, steps=(mistake,), conclusion=conclusion)
    if hint and explanation.steps:
        conclusion = f"The board {'can still' if explanation.solvable else 'cannot'} be completed."
        return replace(explanation, steps=explanation.steps[:1], conclusion=conclusion)
    return explanation


def _mistake(base: Problem, queens: list[Square], noun: str, monitor: Monitor) -> Step | None:
    """The latest queen without which all is well, or else the first that went wrong.

    The queens leave `base` no solution. They are not to blame if it has none without them.
    """

    def fail(chosen: list[Square]) -> bool:
        return not find_solution(extended(base, queens=chosen), 1, monitor)

    if not queens or fail([]):
        return None
    for queen in reversed(queens):
        if not fail(others := [other for other in queens if other != queen]):
            break
    else:
        first = bisect_left(range(len(queens)), True, key=lambda last: fail(queens[: last + 1]))
        queen, others = queens[first], queens[:first]
    why, reason = _objection(extended(base, queens=others), queen, len(others) == len(queens) - 1)
    text = f"The {noun} on {square_name(queen, base.size)} cannot stay: {why}."
    return Step("mistake", text, remove=(queen,), reason=reason)


def _objection(
    position: Problem, queen: Square, is_only_mistake: bool
) -> tuple[str, tuple[Square, ...]]:
    """Why the queen cannot be added, in words and as the squares that they name."""
    size = position.size
    if not position.allows(*queen):
        where = "a blocked square" if queen in position.blocked else "an excluded diagonal"
        return f"it stands on {where}", ()
    for toroidal in sorted({False, position.toroidal}):
        lines = set(lines_through(queen, size, toroidal))
        for other in sorted(position.queens):
            for kind, _ in lines.intersection(lines_through(other, size, toroidal)):
                line = "wrapped " * toroidal + _LINE_NAMES[kind]
                return f"it shares a {line} with the queen on {square_name(other, size)}", (other,)
    if not is_only_mistake:
        return "it was the first wrong move, and a later queen is wrong too", ()
    if found := Solver(extended(position, queens=[queen])).dead_end():
        return dead_end_words("it leaves", found, size), found.reason(size)
    return "the board can be completed without it, but not with it", ()
