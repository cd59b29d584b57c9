"""A problem worked through step by step, to its solution or to the line that has no square left.

No step is ever taken back. Where a person would guess and might have to return, a search looks
ahead: the step is then a guess that works, or the news that none does.

A step says what to do, and then why. Lines are called ranks and files, as in chess: elsewhere
queenkit counts rows from the top, and "row 5" would send a student to the wrong line.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from queenkit.board import Board
from queenkit.engines.obstacles import contradiction, obstacle
from queenkit.engines.solving import find_solution
from queenkit.errors import LimitError
from queenkit.pickles import public
from queenkit.problem import Problem, extended, free_rows
from queenkit.puzzles import solver
from queenkit.puzzles.solver import MAX_FREE_ROWS, MAX_SIZE, Deduction, Line, Solver
from queenkit.squares import Square, file_name, square_name
from queenkit.words import listed
from queenkit.work import Monitor

_MOST_NAMED = 6  # A longer list of candidates is only counted.


@public
@dataclass(frozen=True)
class Step:
    """One step in one sentence. It either places a queen or removes squares, as (row, column).

    `rule` is "single", "wipeout", "subset", "trial" or "guess", and `remove` lists the squares to
    cross out. In a hint it may be "mistake", and then `remove` is the queen that cannot stay.
    `reason` is the squares that the sentence gives as its reason. If it says that a line has one
    square left, or none, they are the rest of that line.
    """

    rule: str
    text: str
    place: tuple[Square, ...] = ()
    remove: tuple[Square, ...] = ()
    reason: tuple[Square, ...] = ()


@public
@dataclass(frozen=True)
class Explanation:
    """Steps, and a closing sentence. `difficulty` is that of the hardest rule needed.

    `print` shows it as a numbered list.
    """

    steps: tuple[Step, ...]
    difficulty: str
    solvable: bool
    conclusion: str

    def __str__(self) -> str:
        return "\n".join([*numbered(self.steps), self.conclusion])

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """A notebook shows the sentences too."""
        printer.text(str(self))


def numbered(steps: Sequence[Step]) -> list[str]:
    width = len(str(len(steps)))
    return [f"{number:>{width}}. {step.text}" for number, step in enumerate(steps, 1)]


def explain_problem(problem: Problem, monitor: Monitor) -> Explanation:
    if problem.size > MAX_SIZE or free_rows(problem) > MAX_FREE_ROWS:
        raise LimitError(
            f"an explanation can place at most {MAX_FREE_ROWS} queens, on a board of at most "
            f"{MAX_SIZE:,} rows"
        )
    size, rules = problem.size, Solver(problem)
    # Every guess follows this one solution, and no rule can cross out a square of it.
    solution = cache(lambda: find_solution(problem, 1, monitor))
    steps: list[Step] = []
    queens: list[Square] = []
    crossed_out: list[Square] = []
    while (found := rules.next_deduction(queens, crossed_out)) and (rule := found.rule):
        monitor.check()
        step = _guess(found, problem, solution()) if rule == "guess" else _step(rule, found, size)
        steps.append(step)
        queens += step.place
        crossed_out += step.remove

    hardest = max((step.rule for step in steps), key=solver.RULES.index, default="single")
    if found:
        why_not: str | None = f"{_lines(found.lines, size)} has no square left for its queen"
    else:
        why_not = contradiction(extended(problem, queens=queens))
    if why_not:
        conclusion = f"There is no solution: {why_not}."
    elif hardest == "guess":
        conclusion = "Solved, but with guessing, so there may be other solutions."
    else:
        conclusion = "Solved without a guess, so there is no other way to finish this board."
    return Explanation(tuple(steps), solver.DIFFICULTY_OF_RULE[hardest], not why_not, conclusion)


def _step(rule: str, found: Deduction, size: int) -> Step:
    targets, reason = tuple(sorted(found.targets)), found.reason(size)
    names, lines = _names(targets, size), _lines(found.lines, size)
    if rule == "single":
        text = f"Place a queen on {names}: it is the only square left in {lines}."
        return Step(rule, text, place=targets, reason=reason)
    if rule == "wipeout":
        where = {1: "there", 2: "on either"}.get(len(targets), "on any of them")
        left = _names(found.squares, size)
        why = f"a queen {where} would attack {left}, the only squares left in {lines}"
    elif rule == "subset":
        are_rows = not found.lines[0][0]
        used = _lines({(are_rows, square[are_rows]) for square in found.squares}, size)
        why = (
            f"the queens of {lines} can only go in {used}, so no other queen can use those "
            f"{'files' if are_rows else 'ranks'}"
        )
    else:
        why = dead_end_words("a queen there would leave", found, size)
    return Step(rule, f"Cross out {names}: {why}.", remove=targets, reason=reason)


def _guess(found: Deduction, problem: Problem, solution: Board | None) -> Step:
    size, squares = problem.size, found.reason(problem.size)
    candidates = f"the {len(squares)} squares left in {_lines(found.lines, size)}"
    if len(squares) <= _MOST_NAMED:
        candidates += f" ({_names(squares, size)})"
    if solution:
        [queen] = [(row, column) for row, column in squares if solution[row] == column]
        text = (
            f"Guess a queen on {square_name(queen, size)}: no rule applies, so try one of "
            f"{candidates}, and this one turns out to work."
        )
        return Step("guess", text, place=(queen,), reason=squares)
    why = f"since {proof}" if (proof := obstacle(problem)) else "as a full search shows"
    text = (
        f"Guess each of {candidates} and cross it out: no rule applies, and every guess leads to "
        f"a dead end, {why}."
    )
    return Step("guess", text, remove=squares, reason=squares)


def dead_end_words(opening: str, found: Deduction, size: int) -> str:
    """Where a wrong queen leads. `opening` starts the sentence, as in "it leaves"."""
    words = opening
    for forced, (queen, line) in enumerate(zip(found.squares, found.lines, strict=False), 1):
        name, joint = square_name(queen, size), "and " * (forced == len(found.squares))
        words += f" only {name} in {_lines([line], size)}, {joint}a queen on {name} would leave"
    return f"{words} no square in {_lines(found.lines[-1:], size)}"


def _names(squares: Iterable[Square], size: int) -> str:
    in_order = sorted(squares, key=lambda square: (square[1], -square[0]))
    return listed([square_name(square, size) for square in in_order])


def _lines(lines: Iterable[Line], size: int) -> str:
    """Parallel lines, such as "rank 4" or "files a, c and f"."""
    are_columns, numbers = zip(*sorted(lines), strict=True)
    plural = "s" * (len(numbers) > 1)
    if are_columns[0]:
        return f"file{plural} {listed([file_name(number) for number in numbers])}"
    return f"rank{plural} {listed([str(size - number) for number in reversed(numbers)])}"
