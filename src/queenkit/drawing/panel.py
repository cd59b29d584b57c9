"""What one board of a picture shows, apart from how it is drawn."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import NamedTuple

from queenkit.board import Board
from queenkit.checker import STEPS, Verdict, check, lines_through
from queenkit.checker.verdict import Line
from queenkit.placement import Placement
from queenkit.problem import Problem
from queenkit.squares import Square
from queenkit.words import counted

LARGEST_WITH_SQUARES = 64

_BRIEF_FAULTS = {"given": "given missing", "size": "wrong size"}


class Attack(NamedTuple):
    """A line from one queen to the next. On a torus it may leave one side and enter the other."""

    line: Line
    start: Square
    end: Square

    @property
    def step(self) -> Square:
        return (0, 1) if self.line == "row" else (1, STEPS[self.line])

    @property
    def length(self) -> int:
        return self.end[0] - self.start[0] or self.end[1] - self.start[1]


@dataclass(frozen=True)
class Panel:
    """An answer to a problem, the problem alone, or how often each square is used."""

    problem: Problem
    board: Board | Placement | None = None
    verdict: Verdict | None = None
    heat: Sequence[Sequence[int]] | None = None
    caption: str = ""
    attacks: list[Attack] = field(default_factory=list)
    impossible: bool = False
    in_progress: bool = False  # The board lacks queens, and nothing else is wrong with it.
    of_problem: bool = False  # The user gave only the problem, so a page must hide the board.

    @property
    def size(self) -> int:
        return self.problem.size

    @property
    def is_wrong(self) -> bool:
        return not (self.verdict is None or self.verdict or self.in_progress)

    @property
    def queen_count(self) -> int:
        return self.size if isinstance(self.board, Board) else len(self._listed)

    def queens(self, most: int = LARGEST_WITH_SQUARES**2) -> list[Square]:
        """The queens on the board, or an even sample of them."""
        if isinstance(self.board, Board):  # It may be far too large to list.
            sample = [(row, self.board[row]) for row in spread(self.size, most)]
        else:
            sample = [self._listed[place] for place in spread(len(self._listed), most)]
        return [queen for queen in sample if min(queen) >= 0 and max(queen) < self.size]

    @cached_property
    def _listed(self) -> list[Square]:
        return sorted(self.problem.queens) if self.board is None else list(self.board.squares())

    def culprits(self) -> set[Square]:
        """The queens that make the board wrong. Of a large board, those of the first fault."""
        queens: Sequence[Square] = self.queens() if self.size <= LARGEST_WITH_SQUARES else ()
        if (
            not queens
            and self.verdict is not None
            and self.verdict.fault in ("blocked", "excluded")
        ):
            queens = self.verdict.squares
        attacking = {queen for attack in self.attacks for queen in attack[1:]}
        return attacking | {queen for queen in queens if not self.problem.allows(*queen)}

    def bare_rows(self) -> set[int]:
        """The rows in which a small, wrong answer has no queen on the board."""
        if self.board is None or self.in_progress:
            return set()
        return set(range(self.size)) - {row for row, _ in self.queens()}


def spread(count: int, most: int) -> Sequence[int]:
    """Up to `most` positions, one chosen at random from each equal stretch.

    Taking every k-th queen of a regular board could miss some of the lines that its queens form.
    """
    if count <= most:
        return range(count)
    rng = Random(count)
    ends = (count * stretch // most for stretch in range(most + 1))
    return [start + int(rng.random() * (stop - start)) for start, stop in pairwise(ends)]


def problem_panel(problem: Problem) -> Panel:
    small = problem.size <= LARGEST_WITH_SQUARES
    return Panel(problem, attacks=attacks_among(list(problem.queens) if small else [], problem))


def answer_panel(
    board: Board | Placement,
    problem: Problem | None = None,
    toroidal: bool = False,
    most_checked: int = 10**8,
) -> Panel:
    problem = problem or Problem(board.size, toroidal=toroidal)
    if problem.size != board.size:  # The problem's marks have no place on this board.
        verdict = check(board, problem)
        return Panel(Problem(board.size), board, verdict, caption=verdict.message)
    if (unchecked := Panel(problem, board)).queen_count > most_checked:
        return unchecked
    if verdict := check(board, problem):
        return Panel(problem, board, verdict)
    if verdict.fault == "empty row" and _is_legal(board.squares(), problem):
        placed = f"{unchecked.queen_count:,} of {board.size:,} queens"
        caption = f"in progress: {placed}, none attacking another"
        return Panel(problem, board, verdict, caption=caption, in_progress=True)
    small = problem.size <= LARGEST_WITH_SQUARES
    attacks = attacks_among(unchecked.queens() if small else verdict.squares, problem)
    return Panel(problem, board, verdict, caption=verdict.message, attacks=attacks)


def position_panel(queens: Sequence[Square], problem: Problem) -> Panel:
    """Some queens on the way to an answer. Their attacks are marked, but they get no verdict."""
    board = Placement(problem.size, tuple(queens))
    return Panel(problem, board, attacks=attacks_among(queens, problem))


def _is_legal(partial: Iterable[Square], problem: Problem) -> bool:
    """Whether the queens stand on allowed squares, and leave the given ones unattacked."""
    queens = list(problem.queens.union(partial))
    return not attacks_among(queens, problem) and all(problem.allows(*queen) for queen in queens)


def attacks_among(queens: Sequence[Square], problem: Problem) -> list[Attack]:
    on_line: defaultdict[tuple[Line, int], list[Square]] = defaultdict(list)
    for queen in sorted(queens):
        for line in lines_through(queen, problem.size, problem.toroidal):
            on_line[line].append(queen)
    return [Attack(line, *pair) for (line, _), its in on_line.items() for pair in pairwise(its)]


def captions(panels: Sequence[Panel]) -> list[str]:
    """One board has room for a sentence; in a gallery each has its number and a few words."""
    if len(panels) == 1:
        return [panels[0].caption or "on a torus" * panels[0].problem.toroidal]
    return [f"{n}: {in_brief(panel)}".removesuffix(": ") for n, panel in enumerate(panels, 1)]


def in_brief(panel: Panel) -> str:
    if (verdict := panel.verdict) is None or verdict:
        has_none = panel.impossible or (verdict is not None and panel.board is None)
        return "no solution" if has_none else "torus" * panel.problem.toroidal
    if panel.in_progress:
        return "in progress"
    if pairs := verdict.attacking_pairs:
        return counted(pairs, "attack")
    fault = str(verdict.fault)
    return _BRIEF_FAULTS.get(fault, fault)


def sample_note(panel: Panel, most: int) -> str:
    """What a dot plot of at most so many queens says of itself."""
    count = panel.queen_count
    queens = counted(count, "given queen" if panel.board is None else "queen")
    shown = f"{most:,} of {queens} shown" if count > most else queens
    return shown + ", too many to check" * (panel.board is not None and panel.verdict is None)
