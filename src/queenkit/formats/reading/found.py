"""What the finders find, and what the reader hands on."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from queenkit._native import reading as native
from queenkit.board import Board
from queenkit.formats.writing.pieces import as_rows
from queenkit.placement import Placement
from queenkit.squares import Square
from queenkit.stream import Block

SMALLEST_BOARD = 4
"""Fewer queens than this are a board only where nothing else can be meant."""
_LONG_LIST = 1 << 16


class Cause(Enum):
    BROKEN = auto()
    ELIDED = auto()
    """Part of the board is left out on purpose, with dots or a question mark."""
    AMBIGUOUS = auto()
    """It can be read in two ways, and an option says which."""


class Damage(NamedTuple):
    """Something that stands where a board stands, but cannot be read as one."""

    line: int
    fault: str
    """It continues a sentence that starts "line 3"."""
    cause: Cause = Cause.BROKEN


@dataclass(slots=True, eq=False)
class Find:
    """A stretch of text that may be a board. Its numbers are still as they were written."""

    start: int
    end: int
    kind: str
    columns: Sequence[int]
    rows: Sequence[int] | None = None
    """None for a list of columns. In chess, rows and columns are ranks and files."""
    edge: int = 0
    """The size of the board, if the notation shows it."""
    style: str = ""
    """How the queens are separated. Boards from one program share it."""
    damage: Damage | None = None
    """Its line counts from the first of the find, which is 0."""
    is_plausible: bool = False
    """Its own shape makes it a board, if a wrong one. If not, only its company can."""
    parts: Sequence[str] = ()
    """The text that stands for each queen, in a picture or in chess."""
    opening: str = ""
    """The text with which the board starts, and with which its remains would."""
    line: int = 0
    last_line: int = 0
    label: str = ""
    """What stands before it on its line."""
    field: str = ""
    """The name of its key or column, or the words of its label or heading."""
    is_whole: bool = False
    """It is a square picture, or has each row and each column once."""

    def __post_init__(self) -> None:
        self.is_plausible |= self.kind in ("fen", "sat")  # Nothing else looks like these.
        if self.kind in ("grid", "fen", "sat"):
            self.is_whole = self.is_plausible and not self.damage
        else:
            self.is_whole = is_permutation(self.columns) and is_permutation(self.rows or [0])

    @property
    def size(self) -> int:
        return self.edge or len(self.columns)


class Located(NamedTuple):
    """A board as the reader hands it on, counted from 0."""

    line: int
    piece: Board | Block | Placement | Damage
    kind: str = "list"
    step: int = 1
    """How many lines each board of a block starts below the one before."""
    last_line: int = 0
    """Of a single board."""
    field: str = ""


def blanked(text: str, finds: Iterable[Find], mark: str = "\0") -> str:
    """The text with the mark for each character of the finds, but for their line ends."""
    parts: list[str] = []
    at = 0
    for find in finds:
        lines = text[max(find.start, at) : find.end].split("\n")
        parts += text[at : find.start], "\n".join(mark * len(line) for line in lines)
        at = max(at, find.end)
    return "".join([*parts, text[at:]])


def board_with(size: int, queens: Iterable[Square]) -> Board | Placement:
    placement = Placement(size, tuple(sorted(queens)))
    return as_rows(placement) or placement


def extent(numbers: Sequence[int]) -> tuple[int, int]:
    if isinstance(numbers, array | memoryview) and numbers.itemsize == 4:
        return native.extent(memoryview(numbers))
    return min(numbers), max(numbers)


def permutation_base(numbers: Sequence[int]) -> int | None:
    """0 or 1, if the numbers are all the columns of a board, counted from it.

    A long list is judged by its least and its greatest number alone.
    """
    least, greatest = extent(numbers or [-1])
    if least not in (0, 1) or greatest - least != len(numbers) - 1:
        return None
    return least if len(numbers) > _LONG_LIST or len(set(numbers)) == len(numbers) else None


def is_permutation(numbers: Sequence[int]) -> bool:
    return permutation_base(numbers) is not None


def mostly_fit(numbers: Sequence[int], size: int) -> bool:
    start = numbers[:1024]
    return 3 * sum(-1 <= number <= size for number in start) >= 2 * len(start)


def usual(sizes: Iterable[int]) -> int:
    """The commonest, or 0 if there is none."""
    counts = Counter(sizes)
    return max(counts, key=counts.__getitem__, default=0)


def counts_up(numbers: Sequence[int], step: int = 1) -> bool:
    return all(number == numbers[0] + step * place for place, number in enumerate(numbers))
