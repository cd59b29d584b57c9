"""A method's work as a list of steps. The page and the GIF both show exactly these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from queenkit.problem import Problem
from queenkit.squares import Square
from queenkit.work import Monitor

MAX_STEPS = 1000
RUN_LETTERS = "ABCDE"


class Span(NamedTuple):
    """A part of a line of the listing. One that spells a run of the pattern has its colour."""

    text: str
    run: int | None = None


class Bar(NamedTuple):
    """How many rows survive a join, of all that there would be without its conditions."""

    label: str
    part: int
    whole: int


class Node(NamedTuple):
    """A queen that a search placed. The root has neither a parent nor a square."""

    parent: int | None
    square: Square | None
    place: float  # Across the picture of the tree, from 0 to 1.


@dataclass(frozen=True)
class Step:
    text: str
    queens: Sequence[Square]
    counters: Sequence[int]  # In the order of the trace's counter_names.
    lines: Sequence[int] = ()  # The lines of the listing that are at work, from 0.
    focus: Square | None = None  # The queen that the text is about.
    rejected: Sequence[Square] = ()  # Each is blocked, attacked, or else was tried already.
    scores: Sequence[tuple[Square, int]] = ()  # Numbers on squares of the focus's row.
    runs: Sequence[int] = ()  # For each queen, the run of the pattern that it belongs to.
    bars: int = 0  # How many of the trace's bars are known so far.
    node: int = 0  # Where in the trace's tree the search stands.
    newest: int = 0  # The last node that has grown so far.


@dataclass(frozen=True)
class Trace:
    problem: Problem
    title: str
    about: str
    listing_title: str
    listing: Sequence[Sequence[Span]]
    counter_names: Sequence[str]
    steps: Sequence[Step]
    seconds_per_step: float
    bars: Sequence[Bar] = ()
    tree: Sequence[Node] = ()
    keeps_columns: bool = False  # A queen moves within its column, and not within its row.
    impossible: bool = False  # The steps prove that there is no solution.

    @property
    def heading(self) -> str:
        return f"{self.title}, n = {self.problem.size}{' on a torus' * self.problem.toroidal}"


def plain_listing(text: str) -> list[list[Span]]:
    return [[Span(line)] for line in text.splitlines()]


def cut(steps: Iterator[Step], monitor: Monitor) -> list[Step]:
    """The start, and up to MAX_STEPS steps after it."""
    taken = []
    for step in islice(steps, MAX_STEPS + 1):
        monitor.check()
        taken.append(step)
    if next(steps, None):
        notice = f"The trace is cut here, at its limit of {MAX_STEPS:,} steps."
        taken[-1] = replace(taken[-1], text=f"{taken[-1].text} {notice}")
    return taken
