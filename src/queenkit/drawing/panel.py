"""What one board of a picture shows, apart from how it is drawn."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from random import Random
from typing import NamedTuple, TypeVar

from queenkit.board import Board
from queenkit.checker import STEPS, Verdict, check, lines_through
from queenkit.checker.verdict import Line
from queenkit.errors import LimitError
from queenkit.placement import Placement
from queenkit.problem import Problem
from queenkit.squares import Square
from queenkit.words import counted

LARGEST_WITH_SQUARES = 64

_BRIEF_FAULTS = {"given": "given missing", "size": "wrong size", "empty row": "unfinished"}
_WITHOUT_A_CULPRIT = ("off board", "empty row", "given")  # No queen stands on their squares.

Item = TypeVar("Item")


class Attack(NamedTuple):
    """A line from one queen to the next. On a torus it may leave one side and enter the other."""

    line: Line
    start: Square
    end: Square

    def path(self) -> tuple[int, int, int]:
        """A step down, a step to the right, and how many of them lead to the end."""
        down, right = (0, 1) if self.line == "row" else (1, STEPS[self.line])
        return down, right, self.end[0] - self.start[0] or self.end[1] - self.start[1]


class Position:
    """Queens that come and go, by the lines on which they stand."""

    def __init__(self, problem: Problem, queens: Iterable[Square]) -> None:
        on: defaultdict[tuple[Line, int], list[Square]] = defaultdict(list)
        self._on, size, toroidal = on, problem.size, problem.toroidal
        self._lines = cache(lambda at: [on[line] for line in lines_through(at, size, toroidal)])
        for queen in queens:
            self.put(queen)

    def put(self, queen: Square) -> None:
        for line in self._lines(queen):
            line.append(queen)

    def lift(self, queen: Square) -> None:
        for line in self._lines(queen):
            line.remove(queen)

    def attackers(self, square: Square) -> list[Square]:
        return [queen for line in self._lines(square) for queen in line if queen != square]

    def attacks(self) -> list[Attack]:
        lines = ((line, sorted(queens)) for (line, _), queens in self._on.items())
        return [Attack(line, *pair) for line, queens in lines for pair in pairwise(queens)]


@dataclass(frozen=True)
class Panel:
    """An answer to a problem, the problem alone, or how often each square is used."""

    problem: Problem
    board: Board | Placement | None = None
    verdict: Verdict | None = None
    heat: Sequence[Sequence[int]] | None = None
    caption: str = ""
    impossible: bool = False
    in_progress: bool = False  # The board lacks queens, and nothing else is wrong with it.
    of_problem: bool = False  # The user gave only the problem, so a page must hide the board.
    of_sheet: bool = False  # It was handed in, so it is marked also if it is right.

    @property
    def size(self) -> int:
        return self.problem.size

    @property
    def is_wrong(self) -> bool:
        return not (self.verdict is None or self.verdict or self.in_progress)

    @property
    def queen_count(self) -> int:
        return len(self.problem.queens) if self.board is None else self.board.queen_count

    def queens(self, most: int = LARGEST_WITH_SQUARES**2) -> list[Square]:
        """The queens on the board, or an even sample of them."""
        if isinstance(self.board, Board):  # It may be far too large to list.
            sample = [(row, self.board[row]) for row in spread(range(self.size), most)]
        else:
            sample = spread(self.board.queens if self.board else sorted(self.problem.queens), most)
        return [queen for queen in sample if min(queen) >= 0 and max(queen) < self.size]

    def faults(self) -> tuple[list[Attack], set[Square]]:
        """The attacks, and the queens that make the board wrong. Of a large one, the first."""
        suspects: Sequence[Square] = ()
        if self.size <= LARGEST_WITH_SQUARES and not self.verdict:
            suspects = self.queens()
        elif self.verdict is not None and self.verdict.fault not in _WITHOUT_A_CULPRIT:
            suspects = self.verdict.squares
        attacks = Position(self.problem, suspects).attacks()
        barred = {queen for queen in suspects if not self.problem.allows(*queen)}
        return attacks, barred.union(*((attack.start, attack.end) for attack in attacks))

    @cached_property
    def heat_range(self) -> tuple[int, int]:
        """The least and the greatest count, without the given queens, which would dwarf them."""
        counts = {(r, c): n for r, row in enumerate(self.heat or ()) for c, n in enumerate(row)}
        free = [counts[at] for at in counts.keys() - self.problem.queens or counts]
        return min(free), max(free)

    def warmth(self, count: int) -> float:
        """The count's place in that range, from 0 to 1."""
        low, high = self.heat_range
        return min(1, max(0, count - low) / (high - low or 1))

    def in_brief(self) -> str:
        if (verdict := self.verdict) is None or verdict:
            has_none = self.impossible or (verdict is not None and self.board is None)
            fact = "no solution" if has_none else "torus" * self.problem.toroidal
            return ", ".join(filter(None, ("right" * self.of_sheet, fact)))
        if self.in_progress:
            return "in progress"
        if verdict.attacking_pairs:
            return counted(verdict.attacking_pairs, "attack")
        return _BRIEF_FAULTS.get(str(verdict.fault), str(verdict.fault))

    def sample_note(self, most: int) -> str:
        """What a dot plot of at most so many queens says of itself."""
        queens = counted(self.queen_count, "given queen" if self.board is None else "queen")
        shown = f"{most:,} of {queens} shown" if self.queen_count > most else queens
        return shown + ", too many to check" * (self.board is not None and self.verdict is None)


def answer_panel(
    board: Board | Placement, problem: Problem | None = None, most_checked: int = 10**8
) -> Panel:
    problem = problem or Problem(board.size)
    if problem.size != board.size:  # The problem's marks have no place on this board.
        verdict = check(board, problem)
        return Panel(Problem(board.size), board, verdict, caption=verdict.message)
    if (count := board.queen_count) > most_checked:
        return Panel(problem, board)
    verdict = check(board, problem)
    if verdict.fault == "empty row":
        queens = problem.queens.union(board.squares())
        if all(problem.allows(*q) for q in queens) and not Position(problem, queens).attacks():
            caption = f"in progress: {count:,} of {board.size:,} queens, none attacking another"
            return Panel(problem, board, verdict, caption=caption, in_progress=True)
    return Panel(problem, board, verdict, caption="" if verdict else verdict.message)


def require_squares(
    problem: Problem, what: str, most: int = LARGEST_WITH_SQUARES, advice: str = ""
) -> Problem:
    """For what has no form as a dot plot."""
    if problem.size > most:
        raise LimitError(f"{what} shows boards up to size {most}, not {problem.size:,}{advice}")
    return problem


def captions(panels: Sequence[Panel]) -> list[str]:
    """One board has room for a sentence; in a gallery each has its number and a few words."""
    if len(panels) == 1:
        return [panels[0].caption or "on a torus" * panels[0].problem.toroidal]
    return [f"{n}: {panel.in_brief()}".removesuffix(": ") for n, panel in enumerate(panels, 1)]


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """Up to `most` items, one chosen at random from each equal stretch.

    Taking every k-th queen of a regular board could miss some of the lines that its queens form.
    """
    if len(items) <= most:
        return list(items)
    rng = Random(len(items))
    ends = pairwise(len(items) * stretch // most for stretch in range(most + 1))
    return [items[start + int(rng.random() * (stop - start))] for start, stop in ends]
